/**
 * Takes readings from databases and files, read-only and within time limits. Touches core, JDBC
 * drivers and the file system; it knows nothing of Kafka.
 */
@NullMarked
package io.plimsoll.datastores;

import org.jspecify.annotations.NullMarked;
