/**
 * The format of check files: their sections, and the entries and patterns that cover containers. It
 * needs no server and no database.
 */
@NullMarked
package io.plimsoll.checkfile;

import org.jspecify.annotations.NullMarked;
