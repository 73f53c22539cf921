/** Reads the rows of Delta and Iceberg tables with DuckDB. */
@NullMarked
package io.plimsoll.datastores.files.tables;

import org.jspecify.annotations.NullMarked;
