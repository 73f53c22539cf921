/**
 * Builds and runs an exactly-once topology: typed stores, typed topics, and dead letters. Touches
 * Kafka Streams and the topics; it knows nothing of any one service.
 */
@NullMarked
package io.plimsoll.runtime.streams;

import org.jspecify.annotations.NullMarked;
