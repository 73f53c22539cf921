package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.AvroConversions.as;

import io.plimsoll.core.commands.WorkType;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.wire.avro.CanaryMessage;
import io.plimsoll.wire.avro.CanaryStage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A load of nothing, which goes round every service on one partition. Each hands it on from the
 * task, and in the transaction, that handles real loads, so whatever stops those stops it. It has a
 * topic of its own, and nobody keeps it, so no subscriber, list or store ever sees one.
 *
 * @param key shaped like a container's name, and chosen to land on one partition
 * @param passed the last stage that has handed it on
 */
public record Canary(String key, Stage passed, Instant sentAt) {
  public static final Codec<Canary> CODEC =
      AvroCodecs.singleObject(CanaryMessage.class)
          .mapped(
              it -> new CanaryMessage(it.key, as(CanaryStage.class, it.passed), it.sentAt),
              it -> new Canary(it.getKey(), as(Stage.class, it.getPassed()), it.getSentAt()));

  /** No real request's id starts so: those start with a container's name, which holds a slash. */
  private static final String REQUEST = Keys.prefix("canary");

  /** In the order in which a canary passes them. */
  public enum Stage implements Labelled {
    CATALOG,
    INTAKE,
    PLANNER,
    WORKERS,
    EVALUATOR,
    INFERENCE,
    NOTIFIER
  }

  /** One for each partition, in their order. */
  public static List<Canary> round(int partitions, Instant now) {
    Map<Integer, Canary> byPartition = new TreeMap<>();
    for (int number = 0; byPartition.size() < partitions; number++) {
      String key = "canary/" + number;
      byPartition.putIfAbsent(Keys.partition(key, partitions), new Canary(key, Stage.CATALOG, now));
    }
    return List.copyOf(byPartition.values());
  }

  /** The canary that a worker has answered, unless the answer is to a real request. */
  public static Optional<Canary> answering(String requestId, ContainerName container) {
    return Optional.of(requestId)
        .filter(id -> id.startsWith(REQUEST))
        .map(id -> Instant.ofEpochMilli(Long.parseLong(id.substring(REQUEST.length()))))
        .map(sentAt -> new Canary(container.toString(), Stage.WORKERS, sentAt));
  }

  /** What a stage hands on: nothing, unless it is that stage's turn. */
  public Optional<Canary> past(Stage stage) {
    return Stream.of(Stage.values())
        .filter(later -> later.compareTo(passed) > 0)
        .findFirst()
        .filter(stage::equals)
        .map(next -> new Canary(key, next, sentAt));
  }

  /** It goes to a worker and back as any reading does. */
  public MeasureRequest asRequest() {
    return new MeasureRequest(
        REQUEST + sentAt.toEpochMilli(),
        WorkType.CANARY,
        ContainerName.parse("key", key),
        ContainerSettings.DEFAULT,
        ReadingRequest.of(List.of()),
        true,
        sentAt);
  }
}
