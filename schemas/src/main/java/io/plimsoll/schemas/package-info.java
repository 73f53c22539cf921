/**
 * The public topics, and the serde for their values. Touches Avro, Kafka's client interfaces and a
 * schema registry.
 */
@NullMarked
package io.plimsoll.schemas;

import org.jspecify.annotations.NullMarked;
