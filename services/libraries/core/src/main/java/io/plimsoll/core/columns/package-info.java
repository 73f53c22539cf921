/** What the columns of a day's rows are like, in numbers that reveal no row. */
@NullMarked
package io.plimsoll.core.columns;

import org.jspecify.annotations.NullMarked;
