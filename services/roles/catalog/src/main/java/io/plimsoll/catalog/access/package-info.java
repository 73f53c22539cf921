/**
 * Who may do what: the levels, and the one gate that every route is behind. It may touch the
 * database, and of the other features only users.
 */
@NullMarked
package io.plimsoll.catalog.access;

import org.jspecify.annotations.NullMarked;
