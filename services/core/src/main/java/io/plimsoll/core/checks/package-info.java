/**
 * The general form of a check: a series, its baselines, a comparison and limits. Touches only the
 * JDK, input and history.
 */
@NullMarked
package io.plimsoll.core.checks;

import org.jspecify.annotations.NullMarked;
