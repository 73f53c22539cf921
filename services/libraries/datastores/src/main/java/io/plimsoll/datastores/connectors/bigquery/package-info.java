/** BigQuery. */
@NullMarked
package io.plimsoll.datastores.connectors.bigquery;

import org.jspecify.annotations.NullMarked;
