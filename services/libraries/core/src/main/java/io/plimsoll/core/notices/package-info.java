/**
 * What people are told, and the routes that choose who is. Touches containers, verdicts and input.
 */
@NullMarked
package io.plimsoll.core.notices;

import org.jspecify.annotations.NullMarked;
