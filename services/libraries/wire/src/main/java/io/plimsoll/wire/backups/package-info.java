/**
 * What the catalog and the other services say to each other in a backup or a restore. It touches
 * Avro, the codecs and core's input.
 */
@NullMarked
package io.plimsoll.wire.backups;

import org.jspecify.annotations.NullMarked;
