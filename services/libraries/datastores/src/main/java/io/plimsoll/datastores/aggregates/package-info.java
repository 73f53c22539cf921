/**
 * Writes and runs the SQL that measures and profiles a container, the same on every engine. Touches
 * core and JDBC's interfaces; what an engine does differently comes in as a Syntax.
 */
@NullMarked
package io.plimsoll.datastores.aggregates;

import org.jspecify.annotations.NullMarked;
