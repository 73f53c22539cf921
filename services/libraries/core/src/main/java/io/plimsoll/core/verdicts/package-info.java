/**
 * Judges checks: the one evaluation function, its outcomes and its sentences. Touches only the JDK
 * and the other core packages, but not anomalies.
 */
@NullMarked
package io.plimsoll.core.verdicts;

import org.jspecify.annotations.NullMarked;
