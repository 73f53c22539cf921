/**
 * Turns the load events and OpenLineage events that pipelines publish into commands, or into dead
 * letters. Touches core, wire, runtime and the datastores' naming rules.
 */
@NullMarked
package io.plimsoll.measurer.intake;

import org.jspecify.annotations.NullMarked;
