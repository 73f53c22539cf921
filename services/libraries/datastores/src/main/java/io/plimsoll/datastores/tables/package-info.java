/** What a table format, such as Delta or Iceberg, tells of its tables. */
@NullMarked
package io.plimsoll.datastores.tables;

import org.jspecify.annotations.NullMarked;
