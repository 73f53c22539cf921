package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.engines.postgres.PostgresDialect;
import io.plimsoll.runtime.settings.Credentials;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TestDatabase;
import java.time.Clock;
import java.time.Duration;

/** A database to read, through an account that can only SELECT. */
record Warehouse(TestDatabase database) implements AutoCloseable {
  static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1));

  static Warehouse create() {
    return new Warehouse(TestDatabase.create());
  }

  /** Runs statements as the owner. In them READER stands for the account. */
  void execute(String sql) {
    database.execute(sql.replace("READER", database.readerName()));
  }

  static Datastore open(Credentials database, QueryLimits limits, Clock clock) {
    return new DatabaseDatastore("warehouse", new PostgresDialect(database, limits), limits, clock);
  }

  Datastore open() {
    return open(new TestClock("2026-03-04T12:00:00Z"));
  }

  Datastore open(Clock clock) {
    return open(
        new Credentials(database.url(), database.readerName(), database.readerPassword()),
        LIMITS,
        clock);
  }

  @Override
  public void close() {
    database.close();
  }
}
