/** Learns each day's value from the days before it. */
@NullMarked
package io.plimsoll.core.learning.daily;

import org.jspecify.annotations.NullMarked;
