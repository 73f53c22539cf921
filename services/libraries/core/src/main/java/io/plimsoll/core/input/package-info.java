/**
 * Reads what people and pipelines send, within the stated limits, and names the field at fault.
 * Touches only the JDK.
 */
@NullMarked
package io.plimsoll.core.input;

import org.jspecify.annotations.NullMarked;
