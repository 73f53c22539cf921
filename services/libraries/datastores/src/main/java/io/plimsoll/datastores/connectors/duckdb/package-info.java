/** What sets a DuckDB database file apart from other databases. */
@NullMarked
package io.plimsoll.datastores.connectors.duckdb;

import org.jspecify.annotations.NullMarked;
