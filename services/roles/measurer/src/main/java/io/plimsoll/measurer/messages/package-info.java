/** What the parts of the measurer say to each other. */
@NullMarked
package io.plimsoll.measurer.messages;

import org.jspecify.annotations.NullMarked;
