/**
 * Copies what the other services publish into the catalog's database, idempotently and in batches.
 * Touches Kafka's consumer and every feature's rows.
 */
@NullMarked
package io.plimsoll.catalog.ingestion;

import org.jspecify.annotations.NullMarked;
