/**
 * Reads tables and views over JDBC, each reading in a read-only transaction of its own. Touches
 * core, JDBC and the connection pool.
 */
@NullMarked
package io.plimsoll.datastores.databases;

import org.jspecify.annotations.NullMarked;
