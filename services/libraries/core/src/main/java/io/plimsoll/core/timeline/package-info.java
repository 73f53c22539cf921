/** How a table's rows spread over time, as one pass over it finds. */
@NullMarked
package io.plimsoll.core.timeline;

import org.jspecify.annotations.NullMarked;
