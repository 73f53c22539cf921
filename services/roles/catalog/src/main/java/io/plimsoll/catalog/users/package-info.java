/**
 * Users, their tokens and their sessions. It may touch the database and {@code access}, and stores
 * no secret but as a hash.
 */
@NullMarked
package io.plimsoll.catalog.users;

import org.jspecify.annotations.NullMarked;
