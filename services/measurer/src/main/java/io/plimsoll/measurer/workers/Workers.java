package io.plimsoll.measurer.workers;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.databases.DatabaseDatastore;
import io.plimsoll.measurer.datastores.files.FileDatastore;
import io.plimsoll.runtime.settings.Credentials;
import io.plimsoll.runtime.settings.DatastoreAccess;
import io.plimsoll.runtime.settings.Settings;
import io.plimsoll.wire.messages.Answer;
import io.plimsoll.wire.messages.MeasureRequest;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A queue and a few threads for each datastore, so that one datastore's trouble delays no other,
 * and no query runs on a thread that Kafka needs.
 */
public final class Workers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

  /** A datastore, and how many readings it may be asked for at once. */
  record Source(Datastore datastore, int connections) {}

  private record Crew(Datastore datastore, ExecutorService threads) {}

  private final Map<String, Crew> crews = new HashMap<>();
  private final Set<String> pending = ConcurrentHashMap.newKeySet();
  private final Clock clock;
  private volatile boolean closed;

  Workers(Map<String, Source> sources, Clock clock) {
    this.clock = clock;
    sources.forEach(
        (name, source) ->
            crews.put(
                name,
                new Crew(
                    source.datastore(),
                    Executors.newFixedThreadPool(
                        source.connections(), work -> thread(name, work)))));
  }

  /** Connects to nothing yet, so a database that is down does not stop start-up. */
  public static Workers forDatastores(Settings settings, Clock clock) {
    Map<String, Source> sources = new HashMap<>();
    settings
        .datastores()
        .access()
        .forEach(
            (name, access) ->
                sources.put(
                    name,
                    new Source(
                        open(name, access, settings.dataDir(), clock), access.maxConnections())));
    return new Workers(sources, clock);
  }

  /** Returns at once. A request that is already queued or running is not taken twice. */
  void submit(MeasureRequest request, java.util.function.Consumer<Answer> answers) {
    Crew crew = crews.get(request.container().datastore());
    if (crew == null) {
      String reason =
          "The measurer's configuration has no database or folder named "
              + Text.quoted(request.container().datastore())
              + ".";
      answers.accept(
          new Answer(request.id(), request.container(), Reading.failed(clock.instant(), reason)));
    } else if (!closed && pending.add(request.id())) {
      crew.threads()
          .execute(
              () -> {
                Reading reading = read(crew.datastore(), request);
                // A query that shutting down cut short says nothing of the container: the planner
                // asks again.
                if (!closed) {
                  answers.accept(new Answer(request.id(), request.container(), reading));
                }
                pending.remove(request.id());
              });
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Crew crew : crews.values()) {
      crew.threads().shutdownNow();
      crew.datastore().close();
    }
  }

  private Reading read(Datastore datastore, MeasureRequest request) {
    if (!clock.instant().isBefore(request.deadline())) {
      return request.expired(clock.instant());
    }
    try {
      return datastore.read(
          Target.named(request.container().name()), request.series(), new Cancellation());
    } catch (RuntimeException | LinkageError e) {
      String kind = e.getClass().getSimpleName();
      LOG.error(
          "Reading {} failed with {} at {}",
          request.container(),
          kind,
          Arrays.toString(e.getStackTrace()));
      return Reading.failed(
          clock.instant(),
          "The reading failed unexpectedly (" + kind + "); see the measurer's log.");
    }
  }

  private static Datastore open(String name, DatastoreAccess access, Path dataDir, Clock clock) {
    QueryLimits limits =
        new QueryLimits(access.maxConnections(), access.queryTimeout(), access.lockTimeout());
    Credentials database = access.database();
    try {
      return database != null
          ? DatabaseDatastore.open(
              name, database.url(), database.username(), database.password(), limits, clock)
          : FileDatastore.open(
              name,
              requireNonNull(access.folder()),
              dataDir.resolve("spill").resolve("of-" + name),
              limits,
              clock);
    } catch (InvalidInputException e) {
      throw e.within("plimsoll.datastores." + name);
    }
  }

  private static Thread thread(String datastore, Runnable work) {
    Thread thread = new Thread(work, "read-" + datastore);
    thread.setDaemon(true);
    return thread;
  }
}
