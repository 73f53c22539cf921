package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Unchecked;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;

/** The bytes that each topic takes on the one broker's disk. */
record TopicSizes(Map<String, Long> bytes) {
  private static final int BROKER = 1;

  static TopicSizes of(Kafka kafka) {
    Map<String, Long> bytes = new TreeMap<>();
    try (Admin admin = kafka.admin()) {
      Unchecked.get(() -> admin.describeLogDirs(List.of(BROKER)).allDescriptions().get())
          .get(BROKER)
          .values()
          .forEach(
              folder ->
                  folder
                      .replicaInfos()
                      .forEach(
                          (partition, log) ->
                              bytes.merge(partition.topic(), log.size(), Long::sum)));
    }
    return new TopicSizes(bytes);
  }

  long total(Predicate<String> topics) {
    return bytes.keySet().stream().filter(topics).mapToLong(bytes::get).sum();
  }
}
