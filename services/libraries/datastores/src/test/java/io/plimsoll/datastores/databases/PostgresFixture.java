package io.plimsoll.datastores.databases;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.RecordingDialect;
import io.plimsoll.datastores.connectors.postgres.PostgresDialect;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TestDatabase;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A database to read, through an account that can only SELECT. */
record PostgresFixture(TestDatabase database) implements AutoCloseable {
  static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1));

  /** Shared, so that each feature is tested once and not for each datastore. */
  static final Set<Feature> PASSED = ConcurrentHashMap.newKeySet();

  static PostgresFixture create() {
    return new PostgresFixture(TestDatabase.create());
  }

  /** Runs statements as the owner. In them READER stands for the account. */
  void execute(String sql) {
    database.execute(sql.replace("READER", database.readerName()));
  }

  static Datastore open(Credentials database, QueryLimits limits, Clock clock) {
    return new DatabaseDatastore(
        "warehouse",
        new PostgresDialect(PostgresUrl.login(database), limits),
        limits,
        clock,
        PASSED);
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

  /** Takes a reading as the owner, and adds each statement that it sends to the list. */
  Reading record(List<String> sent, QueryLimits limits, ReadTarget target, Series... series) {
    Dialect postgres =
        new PostgresDialect(
            PostgresUrl.login(new Credentials(database.ownerUrl(), null, null)), limits);
    Dialect dialect = RecordingDialect.of(postgres, sent);
    try (Datastore datastore =
        new DatabaseDatastore(
            "warehouse",
            dialect,
            limits,
            new TestClock("2026-03-04T12:00:00Z"),
            EnumSet.allOf(Feature.class))) {
      return datastore.read(target, ReadingRequest.of(List.of(series)), new Cancellation());
    }
  }
}
