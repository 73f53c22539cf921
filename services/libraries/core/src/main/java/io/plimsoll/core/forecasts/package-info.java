/** Plans what a series' model has yet to learn from history, in slices, and forecasts from it. */
@NullMarked
package io.plimsoll.core.forecasts;

import org.jspecify.annotations.NullMarked;
