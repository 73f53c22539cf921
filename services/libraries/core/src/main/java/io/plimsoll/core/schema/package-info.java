/** A table's columns and their types, and how they change from one reading to the next. */
@NullMarked
package io.plimsoll.core.schema;

import org.jspecify.annotations.NullMarked;
