/**
 * Decides which readings to take and when, and publishes each as a measurement. Touches core, wire
 * and runtime; it never waits for a datastore.
 */
@NullMarked
package io.plimsoll.measurer.planner;

import org.jspecify.annotations.NullMarked;
