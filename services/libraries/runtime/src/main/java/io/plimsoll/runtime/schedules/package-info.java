/**
 * Cron schedules, which the catalog validates and the planner keeps. Touches core and a cron
 * library.
 */
@NullMarked
package io.plimsoll.runtime.schedules;

import org.jspecify.annotations.NullMarked;
