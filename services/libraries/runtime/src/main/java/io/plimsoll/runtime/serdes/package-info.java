/**
 * Chooses the serde of the public topics: the built-in one, or one from the plugins folder. It
 * reaches the schema registry, and never Kafka.
 */
@NullMarked
package io.plimsoll.runtime.serdes;

import org.jspecify.annotations.NullMarked;
