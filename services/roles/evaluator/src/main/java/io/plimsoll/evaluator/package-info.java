/**
 * Turns measurements into history, verdicts and anomalies, exactly once. Touches core, wire and
 * runtime, and no other service.
 */
@NullMarked
package io.plimsoll.evaluator;

import org.jspecify.annotations.NullMarked;
