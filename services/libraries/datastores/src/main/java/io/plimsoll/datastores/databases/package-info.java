/** Reads tables and views over JDBC, each reading in a read-only transaction of its own. */
@NullMarked
package io.plimsoll.datastores.databases;

import org.jspecify.annotations.NullMarked;
