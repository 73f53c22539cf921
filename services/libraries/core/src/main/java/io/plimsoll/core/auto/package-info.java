/**
 * The rule {@code auto}: what kind of table this is, which of its rows are due, and what is wrong
 * with them.
 */
@NullMarked
package io.plimsoll.core.auto;

import org.jspecify.annotations.NullMarked;
