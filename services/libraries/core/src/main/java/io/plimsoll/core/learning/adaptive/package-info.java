/**
 * The learner behind {@code dynamicThreshold} and {@code auto}: the daily and the intraday model
 * together.
 */
@NullMarked
package io.plimsoll.core.learning.adaptive;

import org.jspecify.annotations.NullMarked;
