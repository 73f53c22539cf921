/**
 * What asks for a reading (a load, a scan, an import), what to read for it, and what was read.
 * Touches only the JDK, input, history, checks and containers.
 */
@NullMarked
package io.plimsoll.core.scans;

import org.jspecify.annotations.NullMarked;
