/** Runs the SQL that measures and profiles a container, the same on every engine. */
@NullMarked
package io.plimsoll.datastores.aggregates;

import org.jspecify.annotations.NullMarked;
