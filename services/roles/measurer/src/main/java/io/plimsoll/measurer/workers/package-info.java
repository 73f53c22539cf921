/**
 * Takes requests off Kafka at once, queues them by datastore, and answers with readings. Touches
 * the datastores, wire, runtime and SmallRye Reactive Messaging.
 */
@NullMarked
package io.plimsoll.measurer.workers;

import org.jspecify.annotations.NullMarked;
