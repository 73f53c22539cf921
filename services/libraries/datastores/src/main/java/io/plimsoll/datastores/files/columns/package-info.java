/** Gives a set of files its columns and their types, with those of Hive partitions. */
@NullMarked
package io.plimsoll.datastores.files.columns;

import org.jspecify.annotations.NullMarked;
