package io.plimsoll.runtime.kafka;

import io.plimsoll.wire.topics.Topic;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;

/**
 * What the members of one consumer group touch in Kafka.
 *
 * @param group its whole name, which for a topology is also its application id
 * @param stores the names of its state stores, each of which has a changelog topic
 * @param observedGroups other groups, whose offsets it looks at
 */
public record TopicAccess(
    String group,
    Set<String> reads,
    Set<String> writes,
    Set<String> stores,
    boolean transactional,
    List<String> observedGroups) {

  /** Read from the topology itself, so that it cannot fall behind. */
  public static TopicAccess of(String applicationId, Topology topology) {
    Set<String> reads = new TreeSet<>();
    Set<String> writes = new TreeSet<>();
    Set<String> stores = new TreeSet<>();
    for (TopologyDescription.Subtopology part : topology.describe().subtopologies()) {
      for (TopologyDescription.Node node : part.nodes()) {
        if (node instanceof TopologyDescription.Source source) {
          reads.addAll(source.topicSet());
        } else if (node instanceof TopologyDescription.Sink sink) {
          writes.add(sink.topic());
        } else if (node instanceof TopologyDescription.Processor processor) {
          stores.addAll(processor.stores());
        }
      }
    }
    return new TopicAccess(applicationId, reads, writes, stores, true, List.of());
  }

  /** Of a plain consumer, and the producer beside it. */
  public static TopicAccess of(String group, List<Topic<?>> reads, List<Topic<?>> writes) {
    return new TopicAccess(group, namesOf(reads), namesOf(writes), Set.of(), false, List.of());
  }

  public TopicAccess observing(List<String> groups) {
    return new TopicAccess(group, reads, writes, stores, transactional, groups);
  }

  /** How Streams begins the names of an application's changelogs and transactions. */
  String ownPrefix() {
    return group + "-";
  }

  List<String> changelogs() {
    return stores.stream().map(store -> ownPrefix() + store + "-changelog").toList();
  }

  private static Set<String> namesOf(List<Topic<?>> topics) {
    return new TreeSet<>(topics.stream().map(Topic::name).toList());
  }
}
