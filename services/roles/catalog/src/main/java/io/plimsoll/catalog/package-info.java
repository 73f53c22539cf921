/**
 * Holds what people define and read, and serves the HTTP API. Detection does not depend on it.
 * Touches core, wire, runtime and its own database, and no other service.
 */
@NullMarked
package io.plimsoll.catalog;

import org.jspecify.annotations.NullMarked;
