/** Runs Plimsoll's SQL on literal rows, and compares the answers with the right ones. */
@NullMarked
package io.plimsoll.datastores.selftest;

import org.jspecify.annotations.NullMarked;
