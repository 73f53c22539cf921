/** What sets SQLite apart from other databases, and the functions that it lacks. */
@NullMarked
package io.plimsoll.datastores.connectors.sqlite;

import org.jspecify.annotations.NullMarked;
