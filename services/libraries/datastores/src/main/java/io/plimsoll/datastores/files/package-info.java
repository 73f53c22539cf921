/**
 * Reads CSV, JSON and Parquet files below a root folder, through an embedded DuckDB. Touches core,
 * DuckDB and the file system.
 */
@NullMarked
package io.plimsoll.datastores.files;

import org.jspecify.annotations.NullMarked;
