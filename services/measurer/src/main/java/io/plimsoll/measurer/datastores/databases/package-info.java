/**
 * Reads tables and views over JDBC, each reading in a read-only transaction of its own. Touches
 * core, the connection pool and the databases' drivers.
 */
@NullMarked
package io.plimsoll.measurer.datastores.databases;

import org.jspecify.annotations.NullMarked;
