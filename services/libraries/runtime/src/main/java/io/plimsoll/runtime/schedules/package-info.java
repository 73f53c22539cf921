/**
 * Cron schedules, which the catalog validates and the planner keeps, and a container's holidays.
 * Touches core, and libraries for cron and holidays.
 */
@NullMarked
package io.plimsoll.runtime.schedules;

import org.jspecify.annotations.NullMarked;
