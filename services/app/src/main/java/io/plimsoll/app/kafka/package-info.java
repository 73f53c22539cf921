/** What the services need of a Kafka cluster, and the commands that print it. */
@NullMarked
package io.plimsoll.app.kafka;

import org.jspecify.annotations.NullMarked;
