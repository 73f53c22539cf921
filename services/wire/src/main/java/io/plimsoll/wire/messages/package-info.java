/**
 * The messages that only the services exchange, each with its encoding. Touches core, the mappings
 * and the generated classes.
 */
@NullMarked
package io.plimsoll.wire.messages;

import org.jspecify.annotations.NullMarked;
