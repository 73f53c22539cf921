/**
 * The rules in which people write checks, and their translation into the general form. Touches only
 * the JDK, input, history, checks, containers, learning and auto.
 */
@NullMarked
package io.plimsoll.core.rules;

import org.jspecify.annotations.NullMarked;
