/**
 * The routes that choose who is notified of what. Touches the database, and reaches the notifier
 * through the outbox.
 */
@NullMarked
package io.plimsoll.catalog.routes;

import org.jspecify.annotations.NullMarked;
