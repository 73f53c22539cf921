/** The page of notifications. It may touch routes and deliveries, and no SQL. */
@NullMarked
package io.plimsoll.console.alerts;

import org.jspecify.annotations.NullMarked;
