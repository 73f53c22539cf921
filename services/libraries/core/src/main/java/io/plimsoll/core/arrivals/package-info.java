/**
 * When a container's next load is due. It touches only dates and times, and is told the present.
 */
@NullMarked
package io.plimsoll.core.arrivals;

import org.jspecify.annotations.NullMarked;
