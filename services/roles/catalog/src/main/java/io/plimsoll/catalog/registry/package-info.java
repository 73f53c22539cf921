/**
 * The built-in schema registry: the routes of Confluent's REST API that clients use, with no state.
 * It also serves the AsyncAPI description of the public topics.
 */
@NullMarked
package io.plimsoll.catalog.registry;

import org.jspecify.annotations.NullMarked;
