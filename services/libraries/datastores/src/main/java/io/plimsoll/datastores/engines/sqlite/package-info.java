/**
 * What sets SQLite apart from other databases, and the functions that it lacks. Touches the base
 * that databases share, and SQLite's driver.
 */
@NullMarked
package io.plimsoll.datastores.engines.sqlite;

import org.jspecify.annotations.NullMarked;
