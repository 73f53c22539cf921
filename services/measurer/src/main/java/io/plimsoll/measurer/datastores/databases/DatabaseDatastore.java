package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.AggregateQuery;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.Readings;
import io.plimsoll.measurer.datastores.Source;
import io.plimsoll.measurer.datastores.UnreadableException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A database whose containers are its tables and views. */
public final class DatabaseDatastore implements Datastore {
  private final String name;
  private final Dialect dialect;
  private final Clock clock;
  private final ConnectionPool pool;

  /** Readings queue here, so that a wait for the pool always means a wait for the database. */
  private final Semaphore turns;

  private DatabaseDatastore(String name, Dialect dialect, int connections, Clock clock) {
    this.name = name;
    this.dialect = dialect;
    this.clock = clock;
    pool = new ConnectionPool(name, new Connector(name, dialect), connections);
    turns = new Semaphore(connections, true);
  }

  /**
   * Connects to nothing until the first reading, so a database that is down never stops start-up.
   *
   * @param username replaces the one in the URL, as {@code password} does
   * @throws InvalidInputException for the field {@code url}, unless it is a PostgreSQL JDBC URL
   */
  public static DatabaseDatastore open(
      String name,
      String url,
      @Nullable String username,
      @Nullable String password,
      QueryLimits limits,
      Clock clock) {
    Dialect dialect = new PostgresDialect(url, username, password, limits);
    return new DatabaseDatastore(name, dialect, limits.connections(), clock);
  }

  @Override
  public Reading read(Target target, Set<Series> series, Cancellation cancellation) {
    String container = target.container();
    return Readings.attempt(name, container, clock, () -> measureInTurn(container, series));
  }

  @Override
  public Inspection describe(Target target, Cancellation cancellation) {
    return new Inspection(Reading.failed(clock.instant(), "Plimsoll cannot describe it."), null);
  }

  @Override
  public Inspection profile(Target target, Cancellation cancellation) {
    return new Inspection(Reading.failed(clock.instant(), "Plimsoll cannot profile it."), null);
  }

  @Override
  public Optional<String> discover(Listener listener, Cancellation cancellation) {
    return Optional.of("Plimsoll cannot list the containers.");
  }

  @Override
  public void close() {
    pool.close();
  }

  private Reading measureInTurn(String container, Set<Series> series) {
    try {
      turns.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw UnreadableException.closed();
    }
    try {
      return measure(container, series);
    } catch (SQLException e) {
      throw pool.isClosed() || Thread.currentThread().isInterrupted()
          ? UnreadableException.closed()
          : new UnreadableException(dialect.explain(e, container));
    } finally {
      turns.release();
    }
  }

  private Reading measure(String container, Set<Series> series) throws SQLException {
    try (Transaction transaction = Transaction.begin(pool, dialect);
        Statement statement = transaction.connection().createStatement()) {
      // Otherwise the driver rewrites whatever stands in braces.
      statement.setEscapeProcessing(false);
      Source source = TableSources.find(transaction.connection(), dialect, container);
      return AggregateQuery.of(source, series).run(statement, clock);
    }
  }
}
