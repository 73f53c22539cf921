package io.plimsoll.measurer.workers;

import io.plimsoll.core.commands.WorkType;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.MemoryBudget;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.runtime.settings.DatastoreAccess;
import io.plimsoll.wire.messages.MeasureRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An executor for each datastore, so that one datastore's trouble delays no other, and no query
 * runs on a thread that Kafka needs.
 */
public final class WorkerPool implements AutoCloseable {
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  private final Map<String, DatastoreExecutor> executors = new HashMap<>();

  private final Clock clock;

  /** Connects to nothing yet, so a database that is down does not stop start-up. */
  public WorkerPool(
      Map<String, DatastoreAccess> datastores,
      DatastoreFolders folders,
      @Nullable Integer fileMemoryMib,
      Clock clock) {
    this.clock = clock;

    long ofFiles = datastores.values().stream().filter(it -> it.files() != null).count();
    DatastoreOpener opener =
        new DatastoreOpener(
            new Connectors(folders, MemoryBudget.of(fileMemoryMib, (int) ofFiles)), clock);
    datastores.forEach(
        (name, access) ->
            executors.put(
                name,
                new DatastoreExecutor(
                    name, opener.open(name, access), access.maxConnections(), clock)));
  }

  /** Returns at once. Answers come from another thread. */
  public void submit(MeasureRequest request, java.util.function.Consumer<MeasureResponse> answers) {
    String datastore = request.container().datastore();
    DatastoreExecutor executor = executors.get(datastore);
    if (request.work() == WorkType.CANARY) {
      answers.accept(MeasureResponse.of(request, Reading.of(clock.instant(), List.of()), null));
    } else if (executor != null) {
      executor.submit(request, answers);
    } else {
      String reason =
          "The measurer's configuration has no database or folder named "
              + Text.quoted(datastore)
              + ".";
      answers.accept(MeasureResponse.of(request, Reading.failed(clock.instant(), reason), null));
    }
  }

  /** Waits a little for the readings in hand. The planner asks again for any that take longer. */
  void finish() {
    long deadlineNanos = System.nanoTime() + TIME_TO_FINISH.toNanos();
    executors.values().forEach(executor -> executor.finishBy(deadlineNanos));
  }

  @Override
  public void close() {
    executors.values().forEach(DatastoreExecutor::close);
  }
}
