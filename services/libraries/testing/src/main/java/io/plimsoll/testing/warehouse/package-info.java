/** A made-up warehouse with every kind of table, whose loads follow a clock and can go wrong. */
@NullMarked
package io.plimsoll.testing.warehouse;

import org.jspecify.annotations.NullMarked;
