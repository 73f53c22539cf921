/**
 * Turns the load events and OpenLineage events that pipelines publish into commands, or into dead
 * letters. Touches core, wire and runtime.
 */
@NullMarked
package io.plimsoll.measurer.intake;

import org.jspecify.annotations.NullMarked;
