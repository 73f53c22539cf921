/** Learns how the value of a table that is loaded many times a day moves within a day. */
@NullMarked
package io.plimsoll.core.learning.intraday;

import org.jspecify.annotations.NullMarked;
