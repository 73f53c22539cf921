/** Holds a day's columns against those of earlier days, and says what moved. */
@NullMarked
package io.plimsoll.core.columns.measures;

import org.jspecify.annotations.NullMarked;
