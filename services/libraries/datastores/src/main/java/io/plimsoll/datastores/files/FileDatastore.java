package io.plimsoll.datastores.files;

import static java.util.Objects.requireNonNullElse;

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
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** A folder whose containers are the files, folders and globs below it, and SELECTs over them. */
public final class FileDatastore implements Datastore {
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

  private final String name;
  private final Path root;
  private final Duration timeout;
  private final ReadErrors readings;
  private final DuckDb duckDb;

  /** A call to a hung file system cannot be cancelled, so callers wait on these threads instead. */
  private final ExecutorService readers;

  private FileDatastore(String name, Path root, Path spillFolder, QueryLimits limits, Clock clock) {
    this.name = name;
    this.root = root;
    readings = new ReadErrors(name, clock);
    timeout = limits.queryTimeout();
    duckDb = new DuckDb(root, spillFolder);
    readers =
        Executors.newFixedThreadPool(
            limits.connections(),
            BasicThreadFactory.builder()
                .namingPattern("datastore-" + name.replace("%", "%%"))
                .daemon()
                .build());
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
  public Reading read(ReadTarget target, ReadingRequest readingRequest, Cancellation cancellation) {
    return readings.read(
        target, () -> scan(target, readingRequest, cancellation, AggregateReader::measure));
  }

  @Override
  public Reading vet(ReadTarget target, ReadingRequest readingRequest, Cancellation cancellation) {
    return readings.vet(
        target, () -> scan(target, readingRequest, cancellation, AggregateReader::vet));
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
        () -> inTime(name, cancellation, query -> FileNames.lookUp(root, names)));
  }

  @Override
  public Optional<String> discover(Listener listener, Cancellation cancellation) {
    return readings.discover(() -> list(listener, cancellation));
  }

  @Override
  public void close() {
    readers.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    duckDb.close();
    try {
      // The JVM can crash if it exits while DuckDB is still at work.
      readers.awaitTermination(CLOSE_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Reading scan(
      ReadTarget target,
      ReadingRequest readingRequest,
      Cancellation cancellation,
      AggregateReader.Work work) {
    return inTime(
        target.container(),
        cancellation,
        query -> reader(query, target).read(readingRequest, work));
  }

  private ReadResult inspect(
      SourceProfiler profiler, ReadTarget target, Cancellation cancellation) {
    return readings.inspect(
        target,
        () ->
            inTime(
                target.container(),
                cancellation,
                query -> reader(query, target).inspect(profiler)));
  }

  private ContainerReader reader(DuckDb.Query query, ReadTarget target) {
    return new ContainerReader(query, root, target, readings.now());
  }

  private void list(Listener listener, Cancellation cancellation) {
    List<String> containers = inTime(name, cancellation, query -> FileLister.containersBelow(root));
    for (String container : containers) {
      ContainerDescription description =
          describe(ReadTarget.named(container), cancellation).description();
      cancellation.stopIfCancelled();
      if (readers.isShutdown() || Thread.currentThread().isInterrupted()) {
        throw UnreadableException.closed();
      }
      listener.found(
          requireNonNullElse(
              description,
              new ContainerDescription(container, ContainerDescription.Kind.FILE, List.of())),
          containers.size());
    }
  }

  private interface Work<T> {
    T with(DuckDb.Query query) throws IOException;
  }

  private <T> T inTime(String subject, Cancellation cancellation, Work<T> work) {
    StepTimer timer = new StepTimer(timeout);
    DuckDb.Query query = duckDb.newQuery(timer, subject);
    FutureTask<T> task = new FutureTask<>(() -> work.with(query));
    Cancellation.Watch watch = cancellation.watch(() -> task.cancel(true));
    try (watch) {
      readers.execute(task);
      return timer.await(task);
    } catch (TimeoutException e) {
      throw FileFailures.timedOut(subject);
    } catch (ExecutionException e) {
      throw failureOf(e, subject);
    } catch (RejectedExecutionException | CancellationException e) {
      cancellation.stopIfCancelled();
      throw UnreadableException.closed();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw UnreadableException.closed();
    } finally {
      task.cancel(true);
      query.cancel();
    }
  }

  private RuntimeException failureOf(ExecutionException failure, String subject) {
    if (readers.isShutdown()) {
      return UnreadableException.closed();
    }
    if (failure.getCause() instanceof IOException cause) {
      return FileFailures.of(cause, subject);
    }
    return failure.getCause() instanceof RuntimeException cause
        ? cause
        : new IllegalStateException(failure);
  }
}
