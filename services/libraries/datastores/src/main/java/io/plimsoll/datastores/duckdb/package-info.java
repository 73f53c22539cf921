/** DuckDB's SQL, parser and confinement, which files and DuckDB databases share. */
@NullMarked
package io.plimsoll.datastores.duckdb;

import org.jspecify.annotations.NullMarked;
