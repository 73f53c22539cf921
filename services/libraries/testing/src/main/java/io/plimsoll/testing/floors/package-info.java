/**
 * The least that Kafka Streams can do, for the benchmarks to compare the services with. Touches the
 * clients' settings in runtime, and no service.
 */
@NullMarked
package io.plimsoll.testing.floors;

import org.jspecify.annotations.NullMarked;
