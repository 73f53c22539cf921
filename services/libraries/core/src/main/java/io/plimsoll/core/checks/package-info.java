/**
 * The general form of a check: a series, its baselines, a comparison and limits. Touches only the
 * JDK, input, history and the learner's sensitivity.
 */
@NullMarked
package io.plimsoll.core.checks;

import org.jspecify.annotations.NullMarked;
