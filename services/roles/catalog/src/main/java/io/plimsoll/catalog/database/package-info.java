/**
 * The catalog's own database, SQLite or PostgreSQL: its pool, migrations, transactions and outbox.
 * Touches JDBC and Kafka's producer; each feature keeps its own SQL.
 */
@NullMarked
package io.plimsoll.catalog.database;

import org.jspecify.annotations.NullMarked;
