/**
 * What the catalog and the notifier exchange, each with its encoding. Touches core, the codecs and
 * the mappings.
 */
@NullMarked
package io.plimsoll.wire.notifications;

import org.jspecify.annotations.NullMarked;
