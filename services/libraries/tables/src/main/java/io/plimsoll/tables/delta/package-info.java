/** Delta Lake tables, through Delta Kernel. */
@NullMarked
package io.plimsoll.tables.delta;

import org.jspecify.annotations.NullMarked;
