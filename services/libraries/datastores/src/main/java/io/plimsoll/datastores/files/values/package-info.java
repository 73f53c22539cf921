/** SQL that reads the text of a CSV or JSON cell as a value of some type. */
@NullMarked
package io.plimsoll.datastores.files.values;

import org.jspecify.annotations.NullMarked;
