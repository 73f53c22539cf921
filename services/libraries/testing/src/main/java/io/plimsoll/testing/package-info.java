/**
 * Fixtures that the tests of several modules share. Touches runtime, wire and the programs that
 * tests run against; no product code depends on it.
 */
@NullMarked
package io.plimsoll.testing;

import org.jspecify.annotations.NullMarked;
