/**
 * The mappings between the core's types and Avro's that several messages share. Touches core and
 * the generated classes; decoding goes through the core's constructors, which validate.
 */
@NullMarked
package io.plimsoll.wire.mappings;

import org.jspecify.annotations.NullMarked;
