/** Finds what is wrong with a table apart from the size of its newest day. */
@NullMarked
package io.plimsoll.core.auto.guards;

import org.jspecify.annotations.NullMarked;
