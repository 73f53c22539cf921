/** Finds the newest time in a column. */
@NullMarked
package io.plimsoll.datastores.aggregates.freshness;

import org.jspecify.annotations.NullMarked;
