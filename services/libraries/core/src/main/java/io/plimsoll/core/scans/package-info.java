/**
 * A scan, what to read for it, and what was read. Touches only the JDK, input, history, checks,
 * containers and timeline.
 */
@NullMarked
package io.plimsoll.core.scans;

import org.jspecify.annotations.NullMarked;
