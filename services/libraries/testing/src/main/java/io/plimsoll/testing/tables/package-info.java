/** Delta and Iceberg tables for tests. */
@NullMarked
package io.plimsoll.testing.tables;

import org.jspecify.annotations.NullMarked;
