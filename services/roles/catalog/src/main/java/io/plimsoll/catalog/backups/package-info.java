/**
 * Backups and restores. It copies every feature's tables, and reaches the other services' stores
 * through Kafka.
 */
@NullMarked
package io.plimsoll.catalog.backups;

import org.jspecify.annotations.NullMarked;
