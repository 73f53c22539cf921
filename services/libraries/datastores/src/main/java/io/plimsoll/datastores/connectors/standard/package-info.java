/** Reads any other database, through JDBC's metadata and standard SQL. */
@NullMarked
package io.plimsoll.datastores.connectors.standard;

import org.jspecify.annotations.NullMarked;
