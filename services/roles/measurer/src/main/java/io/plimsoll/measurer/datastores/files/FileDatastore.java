package io.plimsoll.measurer.datastores.files;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.Readings;
import io.plimsoll.measurer.datastores.UnreadableException;
import io.plimsoll.measurer.datastores.aggregates.Aggregates;
import io.plimsoll.measurer.datastores.aggregates.Inspector;
import io.plimsoll.runtime.roles.Daemons;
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

/** A folder whose containers are the files, folders and globs below it, and SELECTs over them. */
public final class FileDatastore implements Datastore {
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

  private final String name;
  private final Path root;
  private final Duration timeout;
  private final Readings readings;
  private final DuckDb duckDb;

  /** A call to a hung file system cannot be cancelled, so callers wait on these threads instead. */
  private final ExecutorService readers;

  private FileDatastore(String name, Path root, Path spillFolder, QueryLimits limits, Clock clock) {
    this.name = name;
    this.root = root;
    readings = new Readings(name, clock);
    timeout = limits.queryTimeout();
    duckDb = new DuckDb(root, spillFolder);
    readers =
        Executors.newFixedThreadPool(limits.connections(), Daemons.named("datastore-" + name));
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
  public Reading read(Target target, Survey survey, Cancellation cancellation) {
    return readings.read(target, () -> scan(target, survey, cancellation, Aggregates::measure));
  }

  @Override
  public Reading vet(Target target, Survey survey, Cancellation cancellation) {
    return readings.vet(target, () -> scan(target, survey, cancellation, Aggregates::vet));
  }

  @Override
  public Inspection describe(Target target, Cancellation cancellation) {
    return inspect(Inspector.DESCRIBE, target, cancellation);
  }

  @Override
  public Inspection profile(Target target, Cancellation cancellation) {
    return inspect(Inspector.PROFILE, target, cancellation);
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
      Target target, Survey survey, Cancellation cancellation, Aggregates.Work work) {
    return inTime(
        target.container(), cancellation, query -> reader(query, target).read(survey, work));
  }

  private Inspection inspect(Inspector inspector, Target target, Cancellation cancellation) {
    return readings.inspect(
        target,
        () ->
            inTime(
                target.container(),
                cancellation,
                query -> reader(query, target).inspect(inspector)));
  }

  private ContainerReader reader(DuckDb.Query query, Target target) {
    return new ContainerReader(query, root, target, readings.now());
  }

  private void list(Listener listener, Cancellation cancellation) {
    List<String> containers = inTime(name, cancellation, query -> FileLister.containersBelow(root));
    for (String container : containers) {
      Description description = describe(Target.named(container), cancellation).description();
      cancellation.stopIfCancelled();
      if (readers.isShutdown() || Thread.currentThread().isInterrupted()) {
        throw UnreadableException.closed();
      }
      listener.found(
          requireNonNullElse(
              description, new Description(container, Description.Kind.FILE, List.of())),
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
