/**
 * How things stand, for lists that people read: each container's and check's state, and what is not
 * being watched. It only reads the database, and never once for each row.
 */
@NullMarked
package io.plimsoll.catalog.listings;

import org.jspecify.annotations.NullMarked;
