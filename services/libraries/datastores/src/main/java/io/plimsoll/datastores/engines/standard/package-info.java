/**
 * Reads any other database, through JDBC's metadata and standard SQL. Touches the base that
 * databases share, and no driver by name.
 */
@NullMarked
package io.plimsoll.datastores.engines.standard;

import org.jspecify.annotations.NullMarked;
