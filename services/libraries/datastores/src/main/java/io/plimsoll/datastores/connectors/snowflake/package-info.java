/** Snowflake. */
@NullMarked
package io.plimsoll.datastores.connectors.snowflake;

import org.jspecify.annotations.NullMarked;
