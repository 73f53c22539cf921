/**
 * Turns values into the bytes of a topic or a store, and back. Touches core, Avro and the public
 * serde.
 */
@NullMarked
package io.plimsoll.wire.codecs;

import org.jspecify.annotations.NullMarked;
