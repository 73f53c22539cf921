/**
 * Series, days and their summaries: what a check's baseline is read from. Touches only the JDK and
 * input.
 */
@NullMarked
package io.plimsoll.core.history;

import org.jspecify.annotations.NullMarked;
