package io.plimsoll.datastores.databases;

import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.ReadErrors;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.aggregates.SourceColumn;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A database whose containers are its tables and views, and SELECTs over them. */
public final class DatabaseDatastore implements Datastore {
  private static final int DISCOVERED_AT_ONCE = 250;
  private static final Duration CANCELLATION_CHECK = Duration.ofMillis(100);

  private final String name;
  private final Dialect dialect;
  private final ReadErrors readings;
  private final QueryLimits limits;
  private final ConnectionSource connections;
  private final Cancellation closing = new Cancellation();

  /** Readings queue here, so that a wait for the pool always means a wait for the database. */
  private final Semaphore turns;

  /**
   * Connects to nothing until the first reading, so a database that is down never stops start-up.
   */
  public DatabaseDatastore(String name, Dialect dialect, QueryLimits limits, Clock clock) {
    this.name = name;
    this.dialect = dialect;
    readings = new ReadErrors(name, clock);
    this.limits = limits;
    ConnectionFactory connectionFactory = new ConnectionFactory(name, dialect);
    connections =
        dialect.reuse().isPresent()
            ? new ConnectionPool(name, connectionFactory, limits.connections())
            : new ConnectionSource.Unpooled(connectionFactory);
    turns = new Semaphore(dialect.isShareable() ? limits.connections() : 1, true);
  }

  @Override
  public Reading read(ReadTarget target, ReadingRequest readingRequest, Cancellation cancellation) {
    return readings.read(
        target,
        () -> inTurn(target.container(), cancellation, turn -> read(turn, target, readingRequest)));
  }

  @Override
  public Reading vet(ReadTarget target, ReadingRequest readingRequest, Cancellation cancellation) {
    return readings.vet(
        target,
        () ->
            inTurn(
                target.container(),
                cancellation,
                turn -> reader(turn, target).vet(readingRequest)));
  }

  @Override
  public ReadResult describe(ReadTarget target, Cancellation cancellation) {
    return inspect(SourceProfiler.DESCRIBE, target, cancellation);
  }

  @Override
  public ReadResult profile(ReadTarget target, Cancellation cancellation) {
    return inspect(SourceProfiler.PROFILE, target, cancellation);
  }

  @Override
  public Optional<Map<String, String>> lookUp(List<String> names, Cancellation cancellation) {
    return readings.lookUp(
        () ->
            inTurn(
                name, cancellation, turn -> TableResolver.lookUp(turn, dialect.catalog(), names)));
  }

  @Override
  public Optional<String> discover(Listener listener, Cancellation cancellation) {
    return readings.discover(() -> list(listener, cancellation));
  }

  @Override
  public Optional<String> vetAccount(Cancellation cancellation) {
    return readings.discover(
        () -> {
          if (inTurn(name, cancellation, turn -> turn.ask(dialect::isSuperuser))) {
            throw new UnreadableException(ValidationCommand.SUPERUSER);
          }
        });
  }

  @Override
  public void close() {
    closing.cancel();
    connections.close();
  }

  private Reading read(
      ReadOnlyTransaction transaction, ReadTarget target, ReadingRequest readingRequest)
      throws SQLException {
    Instant loadedBy = readingRequest.loadedBy();
    if (loadedBy != null) {
      dialect.awaitReplay(transaction, loadedBy, readings.now());
    }
    return reader(transaction, target).read(readingRequest);
  }

  private ReadResult inspect(
      SourceProfiler profiler, ReadTarget target, Cancellation cancellation) {
    return readings.inspect(
        target,
        () ->
            inTurn(
                target.container(), cancellation, turn -> reader(turn, target).inspect(profiler)));
  }

  private TableReader reader(ReadOnlyTransaction transaction, ReadTarget target) {
    return new TableReader(transaction, dialect, target, readings.now());
  }

  /** Keeps only the names in memory, and no connection while the listener is at work. */
  private void list(Listener listener, Cancellation cancellation) {
    TableCatalog catalog = dialect.catalog();
    List<TableCatalog.Table> all =
        inTurn(name, cancellation, turn -> catalog.readable(turn, MAX_DISCOVERED + 1));
    if (all.size() > MAX_DISCOVERED) {
      throw new UnreadableException(
          "The account can read over 250,000 tables. Grant it only the schemas to be monitored.");
    }
    List<TableCatalog.Table> tables =
        all.stream().filter(table -> ReadErrors.isAcceptable(table.name().toString())).toList();
    for (int start = 0; start < tables.size(); start += DISCOVERED_AT_ONCE) {
      List<TableCatalog.Table> page =
          tables.subList(start, Math.min(tables.size(), start + DISCOVERED_AT_ONCE));
      Map<TableName, List<SourceColumn>> fields =
          inTurn(name, cancellation, turn -> catalog.fields(turn, page));
      for (TableCatalog.Table table : page) {
        cancellation.stopIfCancelled();
        List<ContainerDescription.Column> columns =
            fields.getOrDefault(table.name(), List.of()).stream()
                .map(field -> field.toColumn(null))
                .toList();
        listener.found(
            new ContainerDescription(table.name().toString(), table.kind(), columns),
            tables.size());
      }
    }
  }

  private interface Work<T> {
    T in(ReadOnlyTransaction transaction) throws SQLException;
  }

  private <T> T inTurn(String subject, Cancellation cancellation, Work<T> work) {
    awaitTurn(cancellation);
    DatabaseTimeouts timeouts = new DatabaseTimeouts(limits, cancellation, closing);
    try (ReadOnlyTransaction transaction =
        new ReadOnlyTransaction(connections, dialect, subject, timeouts)) {
      return work.in(transaction);
    } catch (SQLException e) {
      timeouts.stopIfEnded();
      throw new UnreadableException(dialect.explain(e, subject));
    } finally {
      turns.release();
    }
  }

  private void awaitTurn(Cancellation cancellation) {
    try {
      do {
        cancellation.stopIfCancelled();
      } while (!turns.tryAcquire(CANCELLATION_CHECK.toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw UnreadableException.closed();
    }
  }
}
