/**
 * Learns the limits of AI Managed checks, as pure functions of a series' history, and applies them.
 * Touches only the JDK and the other core packages.
 */
@NullMarked
package io.plimsoll.core.learning;

import org.jspecify.annotations.NullMarked;
