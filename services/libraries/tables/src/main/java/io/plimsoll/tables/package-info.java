/** What the table formats share. */
@NullMarked
package io.plimsoll.tables;

import org.jspecify.annotations.NullMarked;
