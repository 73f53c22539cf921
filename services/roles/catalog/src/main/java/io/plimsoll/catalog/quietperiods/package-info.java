/**
 * Quiet periods, and the containers that each covers. It touches their table, and republishes
 * monitors.
 */
@NullMarked
package io.plimsoll.catalog.quietperiods;

import org.jspecify.annotations.NullMarked;
