/**
 * The record of what the notifier has sent, and requests for a test or a second try. Touches the
 * database, and reaches the notifier through the outbox.
 */
@NullMarked
package io.plimsoll.catalog.deliveries;

import org.jspecify.annotations.NullMarked;
