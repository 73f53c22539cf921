/**
 * Lays a message out for each kind of destination, within its limits, so that users' text stays
 * text. Touches core and no network.
 */
@NullMarked
package io.plimsoll.notifier.formats;

import org.jspecify.annotations.NullMarked;
