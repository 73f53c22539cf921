/** The page of notifications. It may touch routes and deliveries, and no SQL. */
@NullMarked
package io.plimsoll.catalog.console.alerts;

import org.jspecify.annotations.NullMarked;
