/** Measures the files of a storage with an embedded DuckDB. */
@NullMarked
package io.plimsoll.datastores.files;

import org.jspecify.annotations.NullMarked;
