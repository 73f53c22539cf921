/**
 * Takes readings from databases and files, read-only and within time limits. {@code Connectors}
 * opens a {@code Datastore}, through the {@code Connector} that is registered for its URL.
 */
@NullMarked
package io.plimsoll.datastores;

import org.jspecify.annotations.NullMarked;
