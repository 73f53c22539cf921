/**
 * Reads daily row counts from a file as people save or type it, and refuses to guess. Touches only
 * that file: it knows no server and no command line.
 */
@NullMarked
package io.plimsoll.client.history;

import org.jspecify.annotations.NullMarked;
