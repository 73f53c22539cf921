/**
 * Containers: their names, their settings, and the monitor that carries both with their checks.
 * Touches only the JDK, input, history and checks.
 */
@NullMarked
package io.plimsoll.core.containers;

import org.jspecify.annotations.NullMarked;
