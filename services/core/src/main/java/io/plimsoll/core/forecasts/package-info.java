/** Puts a series' history to the adaptive learner. It reads history and changes nothing. */
@NullMarked
package io.plimsoll.core.forecasts;

import org.jspecify.annotations.NullMarked;
