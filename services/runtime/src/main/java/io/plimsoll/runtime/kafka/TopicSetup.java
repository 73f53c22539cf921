package io.plimsoll.runtime.kafka;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.settings.KafkaSettings;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates the topics that are missing, and makes sure that a container's records can meet. */
public final class TopicSetup {
  private static final int DEFAULT_PARTITIONS = 3;

  /** What state on disk was built against, and is worthless without. */
  public record Layout(String clusterId, int partitions) {}

  private final Admin admin;
  private final Topics topics;
  private final KafkaSettings settings;

  public TopicSetup(Admin admin, Topics topics, KafkaSettings settings) {
    this.admin = admin;
    this.topics = topics;
    this.settings = settings;
  }

  /**
   * Looks at the cluster and changes nothing.
   *
   * @throws InvalidInputException if the topics' partition counts disagree
   */
  public Layout inspect() throws ExecutionException, InterruptedException {
    Set<String> existing = admin.listTopics().names().get();
    List<String> names =
        topics.all().stream()
            .filter(Topic::copartitioned)
            .map(Topic::name)
            .filter(existing::contains)
            .toList();
    Map<String, Integer> counts = new LinkedHashMap<>();
    Optional.ofNullable(settings.partitions())
        .ifPresent(count -> counts.put("plimsoll.partitions", count));
    new TreeMap<>(admin.describeTopics(names).allTopicNames().get())
        .forEach((name, topic) -> counts.put(name, topic.partitions().size()));
    Map<Integer, String> examples = new TreeMap<>();
    counts.forEach((name, count) -> examples.putIfAbsent(count, name + " has " + count));
    if (examples.size() > 1) {
      throw new InvalidInputException(
          "",
          "The partition counts differ (%s), which would part containers from their history. Undo the change, or start afresh under another plimsoll.topic-prefix."
              .formatted(String.join(", ", examples.values())));
    }
    return new Layout(
        admin.describeCluster().clusterId().get(),
        examples.keySet().stream().findFirst().orElse(DEFAULT_PARTITIONS));
  }

  public void createMissing(Layout layout) throws ExecutionException, InterruptedException {
    Set<String> existing = admin.listTopics().names().get();
    Optional<Short> replicas =
        Optional.ofNullable(settings.replicationFactor()).map(Integer::shortValue);
    List<NewTopic> missing =
        topics.all().stream()
            .filter(topic -> !existing.contains(topic.name()))
            .map(
                topic ->
                    new NewTopic(topic.name(), Optional.of(layout.partitions()), replicas)
                        .configs(topic.brokerSettings()))
            .toList();
    for (KafkaFuture<Void> created : admin.createTopics(missing).values().values()) {
      try {
        created.get();
      } catch (ExecutionException e) {
        // Another role, starting at the same moment, may have been quicker.
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e;
        }
      }
    }
  }
}
