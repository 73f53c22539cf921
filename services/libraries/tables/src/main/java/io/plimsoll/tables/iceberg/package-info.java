/** Iceberg tables and REST catalogs, through Iceberg's own library. */
@NullMarked
package io.plimsoll.tables.iceberg;

import org.jspecify.annotations.NullMarked;
