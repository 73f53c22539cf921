/**
 * Kafka clients with the settings that the guarantees depend on, and the creation of topics.
 * Touches Kafka's clients, the settings and the topics.
 */
@NullMarked
package io.plimsoll.runtime.kafka;

import org.jspecify.annotations.NullMarked;
