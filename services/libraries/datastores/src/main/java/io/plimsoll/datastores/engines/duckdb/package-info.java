/**
 * What sets a DuckDB database file apart from other databases. Touches the base that databases
 * share, and the parts of the files package that know DuckDB.
 */
@NullMarked
package io.plimsoll.datastores.engines.duckdb;

import org.jspecify.annotations.NullMarked;
