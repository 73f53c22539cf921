package io.plimsoll.measurer.datastores.files;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.AggregateQuery;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.Readings;
import io.plimsoll.measurer.datastores.Source;
import io.plimsoll.measurer.datastores.UnreadableException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A folder whose containers are the files, folders and globs below it. */
public final class FileDatastore implements Datastore {
  private final String name;
  private final Path root;
  private final Duration timeout;
  private final Clock clock;
  private final DuckDb duckDb;

  /** A call to a hung file system cannot be cancelled, so callers wait on these threads instead. */
  private final ExecutorService readers;

  private FileDatastore(String name, Path root, Path spillFolder, QueryLimits limits, Clock clock) {
    this.name = name;
    this.root = root;
    this.clock = clock;
    timeout = limits.queryTimeout();
    duckDb = new DuckDb(root, spillFolder);
    readers =
        Executors.newFixedThreadPool(
            limits.connections(),
            task -> {
              Thread thread = new Thread(task, "datastore-" + name);
              thread.setDaemon(true);
              return thread;
            });
  }

  /**
   * Touches no file until the first reading, so a missing folder never stops start-up.
   *
   * @param spillFolder where DuckDB gets a private folder for what does not fit in its memory
   */
  public static FileDatastore open(
      String name, Path root, Path spillFolder, QueryLimits limits, Clock clock) {
    return new FileDatastore(name, root, spillFolder, limits, clock);
  }

  @Override
  public Reading read(Target target, Set<Series> series, Cancellation cancellation) {
    String container = target.container();
    return Readings.attempt(name, container, clock, () -> measureInTime(container, series));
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
    readers.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    duckDb.close();
  }

  private Reading measureInTime(String container, Set<Series> series) {
    DuckDb.Query query = duckDb.newQuery();
    FutureTask<Reading> reading =
        new FutureTask<>(
            () ->
                Readings.attempt(name, container, clock, () -> measure(query, container, series)));
    try {
      readers.execute(reading);
      return reading.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new UnreadableException(
          "Reading %s ran out of time. Raise the datastore's query-timeout."
              .formatted(Text.quoted(container)));
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    } catch (RejectedExecutionException | CancellationException e) {
      throw UnreadableException.closed();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw UnreadableException.closed();
    } finally {
      reading.cancel(true);
      query.cancel();
    }
  }

  private Reading measure(DuckDb.Query query, String container, Set<Series> series) {
    List<DataFile> files = List.of();
    try {
      files = FileFinder.below(root).find(container);
      try {
        return run(query, FileSources.of(files, /* lenient= */ false), series);
      } catch (SQLException e) {
        if (files.get(0).format() != Format.CSV) {
          throw e;
        }
        return run(query, FileSources.of(files, /* lenient= */ true), series);
      }
    } catch (IOException e) {
      throw readers.isShutdown() ? UnreadableException.closed() : FileFailures.of(e, container);
    } catch (SQLException e) {
      throw readers.isShutdown()
          ? UnreadableException.closed()
          : FileFailures.of(e, container, files);
    }
  }

  private Reading run(DuckDb.Query query, Source source, Set<Series> series)
      throws IOException, SQLException {
    return query.run(statement -> AggregateQuery.of(source, series).run(statement, clock));
  }
}
