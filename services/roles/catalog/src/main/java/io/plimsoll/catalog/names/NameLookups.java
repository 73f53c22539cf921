package io.plimsoll.catalog.names;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.http.LongPolls;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks datastores, through the measurer, which tables some names read. */
public final class NameLookups {
  /** What a request waits for news of. */
  public static final Object ANY = NameLookups.class;

  private static final Duration TIMEOUT_WITHOUT_PROGRESS = Duration.ofSeconds(10);

  private final Database database;
  private final Publisher publisher;
  private final Topic<MeasureRequest> requests;
  private final LongPolls longPolls;
  private final Clock clock;

  public NameLookups(
      Database database,
      Publisher publisher,
      Topic<MeasureRequest> requests,
      LongPolls longPolls,
      Clock clock) {
    this.database = database;
    this.publisher = publisher;
    this.requests = requests;
    this.longPolls = longPolls;
    this.clock = clock;
  }

  /**
   * What is known after asking.
   *
   * @param inTime whether each lookup ended, well or badly
   */
  record Result(Map<String, NameRows.Answer> answers, boolean inTime) {
    /** A table that was found earlier stands. That there was none does not: a load may make it. */
    boolean settles(String name) {
      NameRows.Answer answer = answers.get(name);
      return answer != null && (answer.table() != null || (inTime && answer.settled()));
    }
  }

  /**
   * Asks anew each time, since a table of a like name may have been made meanwhile. No transaction
   * may be open.
   */
  Result ask(String datastore, List<String> names) {
    boolean inTime = true;
    for (int start = 0; inTime && start < names.size(); start += NameLookup.MAX_NAMES) {
      inTime =
          awaitAnswer(
              datastore,
              names.subList(start, Math.min(names.size(), start + NameLookup.MAX_NAMES)));
    }
    return new Result(answers(datastore, names), inTime);
  }

  private boolean awaitAnswer(String datastore, List<String> names) {
    Map<String, NameRows.Answer> before = answers(datastore, names);
    CompletableFuture<Void> unused =
        publisher.publish(
            requests,
            MeasureRequest.lookUp(
                datastore, names, clock.instant().plus(TIMEOUT_WITHOUT_PROGRESS)));
    return longPolls
        .until(
            ANY,
            TIMEOUT_WITHOUT_PROGRESS,
            () ->
                Optional.of(answers(datastore, names))
                    .filter(
                        now ->
                            names.stream()
                                .noneMatch(it -> Objects.equals(now.get(it), before.get(it)))))
        .await()
        .indefinitely()
        .isPresent();
  }

  private Map<String, NameRows.Answer> answers(String datastore, List<String> names) {
    return database.read(handle -> new NameRows(handle).answers(datastore, names));
  }
}
