/**
 * The messages that are no type of core's, each with its encoding. Touches core, the mappings, the
 * keys and the generated classes.
 */
@NullMarked
package io.plimsoll.wire.messages;

import org.jspecify.annotations.NullMarked;
