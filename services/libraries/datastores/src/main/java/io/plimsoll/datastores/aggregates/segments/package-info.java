/** Counts rows by hour, day, week, month or year. */
@NullMarked
package io.plimsoll.datastores.aggregates.segments;

import org.jspecify.annotations.NullMarked;
