/** On which days a table gets rows, and when they arrive. */
@NullMarked
package io.plimsoll.core.auto.rhythm;

import org.jspecify.annotations.NullMarked;
