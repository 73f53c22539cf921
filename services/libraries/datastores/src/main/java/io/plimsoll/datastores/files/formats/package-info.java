/** Tells what a file holds, and how DuckDB is to read it. */
@NullMarked
package io.plimsoll.datastores.files.formats;

import org.jspecify.annotations.NullMarked;
