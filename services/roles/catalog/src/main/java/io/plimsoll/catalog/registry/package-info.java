/**
 * The built-in schema registry: the routes of Confluent's REST API that clients use, with no state.
 * Touches only the schemas that Plimsoll ships.
 */
@NullMarked
package io.plimsoll.catalog.registry;

import org.jspecify.annotations.NullMarked;
