/**
 * Defines each topic once: its name, its key, its encoding and how long it keeps records. Touches
 * core, the codecs and the messages.
 */
@NullMarked
package io.plimsoll.wire.topics;

import org.jspecify.annotations.NullMarked;
