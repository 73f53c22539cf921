/** ClickHouse. */
@NullMarked
package io.plimsoll.datastores.connectors.clickhouse;

import org.jspecify.annotations.NullMarked;
