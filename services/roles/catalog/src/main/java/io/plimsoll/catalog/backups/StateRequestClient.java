package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.backups.StateReply;
import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.backups.StateRequest.Step;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** One backup's or restore's dealings with the tasks that have stores. */
final class StateRequestClient implements AutoCloseable {
  static final String PLANNER = "planner";
  static final String EVALUATOR = "evaluator";
  static final String INFERENCE = "inference";
  static final String NOTIFIER = "notifier";
  static final List<String> SERVICES = List.of(PLANNER, EVALUATOR, INFERENCE, NOTIFIER);

  /** How many pages are under way, and so in memory, at once. */
  static final int PAGES_AT_ONCE = 8;

  /** Longer than anyone waits, by as much as two machines' clocks may differ. */
  private static final Duration REQUEST_LIFE = Duration.ofMinutes(10);

  /** One task. */
  record Address(String service, int partition) {}

  /** What a task is to add to its stores, if anything. */
  record Call(Address to, List<StateEntry> entries) {}

  private final String session = UUID.randomUUID().toString();
  private final Topics topics;
  private final Publisher publisher;
  private final Clock clock;
  private final Map<Integer, String> keys = new HashMap<>();
  private final List<Address> opened = new ArrayList<>();
  private final KafkaConsumer<byte[], byte[]> replies;

  StateRequestClient(TopicOffsets offsets, Topics topics, Publisher publisher, Clock clock) {
    this.topics = topics;
    this.publisher = publisher;
    this.clock = clock;
    int partitions = offsets.partitionsOf(topics.stateRequests()).size();
    for (int key = 0; keys.size() < partitions; key++) {
      keys.putIfAbsent(Keys.partition(String.valueOf(key), partitions), String.valueOf(key));
    }
    this.replies = offsets.readerFrom(offsets.endsOf(List.of(topics.stateReplies())));
  }

  Address addressOf(String service, String owner) {
    return new Address(service, Keys.partition(owner, keys.size()));
  }

  /** Has each task of these services take a snapshot, and gives when it did, by its own clock. */
  Map<Address, Instant> open(String... services) {
    List<Address> all =
        Stream.of(services)
            .flatMap(
                service -> keys.keySet().stream().map(partition -> new Address(service, partition)))
            .toList();
    opened.addAll(all);
    Map<Address, Instant> times = new HashMap<>();
    ask(Step.OPEN, callsTo(all), (task, reply) -> times.put(task, reply.answeredAt()));
    return times;
  }

  /** Reads the snapshots in turns, so that none lies idle for long. */
  void readAll(BiConsumer<String, StateEntry> each) {
    Deque<Address> unfinished = new ArrayDeque<>(opened);
    while (!unfinished.isEmpty()) {
      List<Address> turn =
          Stream.generate(unfinished::remove)
              .limit(Math.min(PAGES_AT_ONCE, unfinished.size()))
              .toList();
      ask(
          Step.READ,
          callsTo(turn),
          (task, reply) -> {
            reply.entries().forEach(entry -> each.accept(task.service(), entry));
            if (reply.more()) {
              unfinished.add(task);
            }
          });
    }
  }

  /** Returns once the tasks have committed the entries. */
  void write(List<Call> pages) {
    ask(Step.WRITE, pages, (task, reply) -> {});
  }

  @Override
  public void close() {
    try (replies) {
      // A task that misses this closes its snapshot a little later by itself.
      for (Call call : callsTo(opened)) {
        if (send(UUID.randomUUID().toString(), Step.CLOSE, call).isCompletedExceptionally()) {
          return;
        }
      }
    }
  }

  private void ask(Step step, List<Call> calls, BiConsumer<Address, StateReply> each) {
    Map<String, Address> awaited = new HashMap<>();
    for (Call call : calls) {
      String id = UUID.randomUUID().toString();
      awaited.put(id, call.to());
      send(id, step, call).join();
    }
    ProgressTimeout.toZero(
        () ->
            "the "
                + awaited.values().stream()
                    .map(Address::service)
                    .distinct()
                    .sorted()
                    .collect(joining(" and the ")),
        () -> {
          for (ConsumerRecord<byte[], byte[]> record : replies.poll(TopicOffsets.POLL)) {
            Address task =
                record.key() == null ? null : awaited.remove(new String(record.key(), UTF_8));
            if (task != null) {
              each.accept(task, successful(task, topics.stateReplies().decode(record.value())));
            }
          }
          return awaited.size();
        });
  }

  private CompletableFuture<Void> send(String id, Step step, Call call) {
    return publisher.publish(
        topics.stateRequests(),
        new StateRequest(
            id,
            call.to().service(),
            requireNonNull(keys.get(call.to().partition())),
            step,
            session,
            call.entries(),
            clock.instant().plus(REQUEST_LIFE)));
  }

  private static StateReply successful(Address task, StateReply reply) {
    if (reply.problem() != null) {
      throw HttpProblem.of(
          503, "The %s could not do its part. %s.".formatted(task.service(), reply.problem()));
    }
    return reply;
  }

  private static List<Call> callsTo(List<Address> tasks) {
    return tasks.stream().map(task -> new Call(task, List.of())).toList();
  }
}
