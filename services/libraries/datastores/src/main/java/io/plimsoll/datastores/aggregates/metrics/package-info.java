/** Writes a series as SQL: its metric, its columns and its filter. */
@NullMarked
package io.plimsoll.datastores.aggregates.metrics;

import org.jspecify.annotations.NullMarked;
