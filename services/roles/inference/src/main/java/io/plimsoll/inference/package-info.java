/**
 * Learns the limits of AI Managed checks from the stream of daily summaries. Touches core, wire and
 * runtime, and no other service.
 */
@NullMarked
package io.plimsoll.inference;

import org.jspecify.annotations.NullMarked;
