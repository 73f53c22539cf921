/** Finds the separator, the quoting and the header of a CSV file. */
@NullMarked
package io.plimsoll.datastores.files.csv;

import org.jspecify.annotations.NullMarked;
