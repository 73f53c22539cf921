/**
 * What the notifier reads, writes and keeps, each with its encoding. Touches core and the codecs.
 */
@NullMarked
package io.plimsoll.wire.notifications;

import org.jspecify.annotations.NullMarked;
