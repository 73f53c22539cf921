/**
 * Trains each learned series' model and answers with forecasts, and learns the limits of AI Managed
 * checks from the daily summaries. Touches core, wire and runtime, and no other service.
 */
@NullMarked
package io.plimsoll.inference;

import org.jspecify.annotations.NullMarked;
