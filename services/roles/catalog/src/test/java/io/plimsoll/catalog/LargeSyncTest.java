package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.ingestion.IngestionLoop;
import io.plimsoll.catalog.loads.Loads;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class LargeSyncTest extends ApplyFixture {
  private static final TopicPartition REPLIES = new TopicPartition(TOPICS.replies().name(), 0);
  private static final TopicPartition RESULTS = new TopicPartition(TOPICS.results().name(), 0);
  private static final Scan SYNC =
      new Scan(new ContainerName("partner", "*"), Trigger.SCAN, "sync", 1, 7L);

  private final MockConsumer<byte[], byte[]> consumer = new MockConsumer<>("earliest");
  private IngestionLoop loop;

  @BeforeEach
  void subscribe() {
    apply(
        "containers: [{name: partner/*, checks: [%s]}, {name: partner/orders}]"
            .formatted(atLeast("rows", 1)));
    loop = new IngestionLoop(consumer, catalog.ingestion());
    consumer.subscribe(catalog.ingestion().topicNames(), loop);
    consumer.rebalance(List.of(REPLIES, RESULTS));
    consumer.updateBeginningOffsets(Map.of(REPLIES, 0L, RESULTS, 0L));
  }

  @Test
  void aVerdictOvertakesThePagesOfASync() {
    Verdict verdict = verdict("run-1");
    arrive(TOPICS.replies(), 0, page(0));
    arrive(TOPICS.replies(), 1, page(1));
    loop.step();

    arrive(TOPICS.results(), 0, verdict);
    loop.step();

    assertThat(
            catalog
                .loads()
                .verdict(new Loads.Submission(verdict.scan(), false), Duration.ZERO)
                .await()
                .indefinitely())
        .isPresent();
    assertThat(found()).isBetween(1, 50);
    stepUntilFound(100);
    assertThat(checksOf("table_99")).containsExactly("rows 1");
  }

  @Test
  void noOffsetIsCommittedPastAPageThatIsNotStored() {
    arrive(TOPICS.replies(), 0, page(0));
    arrive(
        TOPICS.replies(), 1, new CommandReply.Availability(verdict("run-1").scan(), "It is gone."));
    loop.step();

    assertThat(catalog.containers().get(idOf("orders")).inaccessibleReason())
        .isEqualTo("It is gone.");
    assertThat(committed()).isZero();
    stepUntilFound(50);
    assertThat(committed()).isEqualTo(2);
  }

  @Test
  void pagesOfAPartitionThatHasMovedAreLeftToItsNewOwner() {
    arrive(TOPICS.replies(), 0, page(0));
    loop.step();
    int stored = found();

    consumer.rebalance(List.of(RESULTS));
    loop.step();

    assertThat(found()).isEqualTo(stored).isLessThan(50);
  }

  @Test
  void aPollThatTakesSeveralTransactionsIsStoredWhole() {
    for (int load = 0; load < 60; load++) {
      arrive(TOPICS.results(), load, verdict("run-" + load));
    }

    loop.step();

    assertThat(catalog.loads().ofContainer(idOf("orders"), ALL).items()).hasSize(60);
    assertThat(consumer.committed(Set.of(RESULTS)).get(RESULTS).offset()).isEqualTo(60);
  }

  private void stepUntilFound(int containers) {
    for (int step = 0; step < containers && found() < containers; step++) {
      loop.step();
    }
    assertThat(found()).isEqualTo(containers);
  }

  private int found() {
    return catalog.containers().ids(VisibleDatastores.ALL).size() - 1;
  }

  private long committed() {
    return consumer.committed(Set.of(REPLIES)).get(REPLIES).offset();
  }

  private static CommandReply page(int number) {
    List<ContainerDescription> tables =
        IntStream.range(number * 50, number * 50 + 50)
            .mapToObj(
                it ->
                    new ContainerDescription(
                        "table_" + it, ContainerDescription.Kind.TABLE, List.of()))
            .toList();
    return new CommandReply.Found(SYNC, new SyncPage(tables, number * 50 + 50, 100));
  }

  private <V> void arrive(Topic<V> topic, long offset, V value) {
    consumer.addRecord(
        new ConsumerRecord<>(
            topic.name(), 0, offset, topic.keyOf(value).getBytes(UTF_8), topic.encode(value)));
  }
}
