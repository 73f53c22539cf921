/** Summarises the columns of a few days' rows. */
@NullMarked
package io.plimsoll.datastores.aggregates.columns;

import org.jspecify.annotations.NullMarked;
