/**
 * Datastores and containers, and the monitor that each change to a container publishes. Touches the
 * catalog's database and, for the monitors, the checks' rows.
 */
@NullMarked
package io.plimsoll.catalog.containers;

import org.jspecify.annotations.NullMarked;
