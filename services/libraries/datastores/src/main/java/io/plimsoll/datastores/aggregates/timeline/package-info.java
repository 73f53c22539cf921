/** Finds a table's time column, and counts its rows by day and by hour. */
@NullMarked
package io.plimsoll.datastores.aggregates.timeline;

import org.jspecify.annotations.NullMarked;
