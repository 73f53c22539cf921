/**
 * Starts a server: its configuration, data folder, broker, topics and roles, in that order. Touches
 * Quarkus, Kafka's broker and each service's role.
 */
@NullMarked
package io.plimsoll.app.serve;

import org.jspecify.annotations.NullMarked;
