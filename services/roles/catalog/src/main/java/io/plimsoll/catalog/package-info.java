/**
 * Holds what people define and read, and serves the HTTP API. Detection does not depend on it.
 *
 * <p>This package puts the others together, and none of them uses it. {@code api} has the routes.
 * Below it, each feature is given what it needs through its constructor, and keeps its own SQL.
 */
@NullMarked
package io.plimsoll.catalog;

import org.jspecify.annotations.NullMarked;
