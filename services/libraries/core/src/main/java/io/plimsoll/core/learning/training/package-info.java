/** Plans what a series' model has yet to learn from history, in slices, and forecasts from it. */
@NullMarked
package io.plimsoll.core.learning.training;

import org.jspecify.annotations.NullMarked;
