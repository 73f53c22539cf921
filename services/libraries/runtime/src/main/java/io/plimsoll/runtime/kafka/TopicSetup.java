package io.plimsoll.runtime.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.kafka.KafkaRequirements.RequiredTopic;
import io.plimsoll.runtime.settings.KafkaSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes sure that every topic is there, and that those which are will not lose or part records. */
public final class TopicSetup {
  public static final int DEFAULT_PARTITIONS = 3;

  /** What state on disk was built against, and is worthless without. */
  public record Layout(String clusterId, int partitions) {}

  private final Admin admin;
  private final KafkaSettings settings;
  private final List<RequiredTopic> present = new ArrayList<>();
  private final List<RequiredTopic> missing = new ArrayList<>();

  /** Finds out which topics exist. */
  public TopicSetup(Admin admin, KafkaRequirements requirements, KafkaSettings settings)
      throws ExecutionException, InterruptedException {
    this.admin = admin;
    this.settings = settings;
    Set<String> existing = admin.listTopics().names().get();
    requirements.topics().forEach(it -> (existing.contains(it.name()) ? present : missing).add(it));
  }

  /**
   * Looks at the cluster and changes nothing.
   *
   * @throws InvalidInputException if partition counts disagree, or a cleanup policy is wrong
   */
  public Layout inspect() throws ExecutionException, InterruptedException {
    int partitions = partitions();
    requireCleanupPolicies();
    return new Layout(admin.describeCluster().clusterId().get(), partitions);
  }

  /**
   * Creates the topics that are missing, and says whether there were any.
   *
   * @throws InvalidInputException naming them all, if it is not to create them
   */
  public boolean createMissing(Layout layout) throws ExecutionException, InterruptedException {
    if (missing.isEmpty()) {
      return false;
    }
    if (!settings.createsTopics()) {
      throw new InvalidInputException(
          "",
          "plimsoll.create-topics is false, and these topics do not exist: %s. plimsoll kafka topics gives their settings."
              .formatted(missing.stream().map(RequiredTopic::name).collect(joining(", "))));
    }
    Optional<Short> replicas =
        Optional.ofNullable(settings.replicationFactor()).map(Integer::shortValue);
    List<NewTopic> wanted =
        missing.stream()
            .map(
                it ->
                    new NewTopic(it.name(), Optional.of(layout.partitions()), replicas)
                        .configs(it.settings()))
            .toList();
    for (KafkaFuture<Void> created : admin.createTopics(wanted).values().values()) {
      try {
        // Another role, starting at the same moment, may have been quicker.
        var unused = getIgnoring(TopicExistsException.class, created);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof AuthorizationException) {
          throw new InvalidInputException(
              "",
              "This process's Kafka account may not create %s and the other missing topics. Allow it Create on topic %s*, or create what plimsoll kafka topics lists."
                  .formatted(missing.get(0).name(), settings.topicPrefix()));
        }
        throw e;
      }
    }
    return true;
  }

  private int partitions() throws ExecutionException, InterruptedException {
    List<String> names =
        present.stream().filter(RequiredTopic::copartitioned).map(RequiredTopic::name).toList();
    Map<Integer, String> examples = new TreeMap<>();
    Optional.ofNullable(settings.partitions())
        .ifPresent(count -> examples.put(count, "plimsoll.partitions has " + count));
    for (KafkaFuture<TopicDescription> answer :
        new TreeMap<>(admin.describeTopics(names).topicNameValues()).values()) {
      // One broker can list a new topic before another has heard of it.
      getIgnoring(UnknownTopicOrPartitionException.class, answer)
          .ifPresent(
              it ->
                  examples.putIfAbsent(
                      it.partitions().size(), it.name() + " has " + it.partitions().size()));
    }
    if (examples.size() > 1) {
      throw new InvalidInputException(
          "",
          "The partition counts differ (%s), which would part containers from their history. Undo the change, or start afresh under another plimsoll.topic-prefix."
              .formatted(String.join(", ", examples.values())));
    }
    // The embedded broker serves one process, for which more partitions only mean more flushes.
    int unlessSet = settings.bootstrapServers().isEmpty() ? 1 : DEFAULT_PARTITIONS;
    return examples.keySet().stream().findFirst().orElse(unlessSet);
  }

  /** Compaction would drop waiting loads, and expiry would drop checks and history, in silence. */
  private void requireCleanupPolicies() throws ExecutionException, InterruptedException {
    Map<ConfigResource, String> wanted = new LinkedHashMap<>();
    present.forEach(
        it ->
            wanted.put(
                new ConfigResource(ConfigResource.Type.TOPIC, it.name()),
                it.settings().get(CLEANUP_POLICY_CONFIG)));
    Map<ConfigResource, KafkaFuture<Config>> answers =
        admin.describeConfigs(wanted.keySet()).values();
    List<String> wrong = new ArrayList<>();
    for (var topic : wanted.entrySet()) {
      getIgnoring(
              UnknownTopicOrPartitionException.class, requireNonNull(answers.get(topic.getKey())))
          .map(config -> config.get(CLEANUP_POLICY_CONFIG))
          .map(ConfigEntry::value)
          .filter(policy -> !partsOf(policy).equals(partsOf(topic.getValue())))
          .ifPresent(
              policy ->
                  wrong.add(
                      "%s has %s and needs %s"
                          .formatted(topic.getKey().name(), policy, topic.getValue())));
    }
    if (!wrong.isEmpty()) {
      throw new InvalidInputException(
          "", "A topic's cleanup.policy would lose records: " + String.join("; ", wrong) + ".");
    }
  }

  private static Set<String> partsOf(String policy) {
    return new TreeSet<>(List.of(policy.split("\\s*,\\s*", -1)));
  }

  private static <T> Optional<T> getIgnoring(
      Class<? extends Exception> harmless, KafkaFuture<T> answer)
      throws ExecutionException, InterruptedException {
    try {
      return Optional.ofNullable(answer.get());
    } catch (ExecutionException e) {
      if (harmless.isInstance(e.getCause())) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
