/**
 * The adaptive learner: a pure function from a series' readings to the band of its next ones.
 * Touches only the JDK and the input package.
 */
@NullMarked
package io.plimsoll.core.adaptive;

import org.jspecify.annotations.NullMarked;
