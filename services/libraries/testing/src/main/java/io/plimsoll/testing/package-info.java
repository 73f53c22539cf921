/**
 * Fixtures that the tests of several modules share. Touches core and the programs that tests run
 * against; no product code depends on it.
 */
@NullMarked
package io.plimsoll.testing;

import org.jspecify.annotations.NullMarked;
