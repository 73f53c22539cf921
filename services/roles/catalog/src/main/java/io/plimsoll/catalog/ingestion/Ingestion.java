package io.plimsoll.catalog.ingestion;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.http.LongPolls;
import io.plimsoll.catalog.runs.TestChecks;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.jdbi.v3.core.JdbiException;

/** Stores batches of what the other services publish, and lets old records expire. */
public final class Ingestion {
  private final Database database;
  private final Containers containers;
  private final ManagedCheckCreator managedChecks;
  private final TestChecks tests;
  private final Topics topics;
  private final Publisher publisher;
  private final LongPolls longPolls;
  private final Retention retention;
  private final Clock clock;
  private LocalDate lastDay = LocalDate.MIN;
  private boolean moreToExpire;

  public Ingestion(
      Database database,
      Containers containers,
      ManagedCheckCreator managedChecks,
      TestChecks tests,
      Topics topics,
      Publisher publisher,
      LongPolls longPolls,
      Retention retention,
      Clock clock) {
    this.database = database;
    this.containers = containers;
    this.managedChecks = managedChecks;
    this.tests = tests;
    this.topics = topics;
    this.publisher = publisher;
    this.longPolls = longPolls;
    this.retention = retention;
    this.clock = clock;
  }

  Topic<CommandReply> replies() {
    return topics.replies();
  }

  /**
   * An anomaly asks for scans upstream, going by the edges and verdicts that are stored by then.
   */
  boolean comesLast(ConsumerRecord<byte[], byte[]> record) {
    return record.topic().equals(topics.anomalies().name());
  }

  public List<String> topicNames() {
    return List.of(
        topics.results().name(),
        topics.anomalies().name(),
        topics.dailySummaries().name(),
        topics.replies().name(),
        topics.lineageEdges().name(),
        topics.unmappedRuns().name(),
        topics.nameLookups().name(),
        topics.deliveries().name(),
        topics.canaries().name(),
        topics.deadLetters().name(),
        topics.learnedLimits().name());
  }

  /**
   * Stores a batch, and turns its bad records into dead letters. An outage is thrown, to be
   * retried.
   */
  public void ingest(List<ConsumerRecord<byte[], byte[]>> records) {
    ingest(records, () -> {});
  }

  /**
   * The same, for records that another replica may have taken over.
   *
   * @param fence throws if one has. It runs while the batch's rows are locked, before they commit.
   */
  public void ingest(List<ConsumerRecord<byte[], byte[]>> records, Runnable fence) {
    try {
      longPolls.wake(
          database.transaction(
              handle -> {
                Set<Object> news =
                    new IngestionBatch(
                            handle, containers, managedChecks, tests, topics, clock.instant())
                        .storeAll(records);
                fence.run();
                return news;
              }));
    } catch (RuntimeException e) {
      if (isOutage(e)) {
        throw e;
      }
      if (records.size() > 1) {
        records.forEach(record -> ingest(List.of(record), fence));
        return;
      }
      ConsumerRecord<byte[], byte[]> bad = records.get(0);
      ServiceMeter.DEAD_LETTERS.counter(IngestionThread.CONSUMER, bad.topic()).increment();
      if (bad.topic().equals(topics.deadLetters().name())) {
        // A letter about it would only be one more that nobody can resend.
        return;
      }
      DeadLetterRecord.Origin origin =
          DeadLetterRecord.Origin.of(
              bad.topic(), bad.partition(), bad.offset(), bad.timestamp(), bad.headers());
      publisher
          .publish(
              topics.deadLetters(),
              DeadLetterRecord.of(origin, bad.key(), bad.value(), e, clock.instant()))
          .join();
    }
  }

  /** The work that the clock calls for, not a record. It is to be called every minute or so. */
  public void expireEntries() {
    moreToExpire = false;
    Instant now = clock.instant();
    LocalDate today = LocalDate.ofInstant(now, UTC);
    if (today.isAfter(lastDay)) {
      database.transaction(
          handle -> {
            managedChecks.onNewDay(handle);
            return today;
          });
      lastDay = today;
    }
    moreToExpire = new RowExpiry(database, retention).deleteSome(now);
  }

  /** Whether {@link #expireEntries} left work for another call. */
  public boolean hasMoreToExpire() {
    return moreToExpire;
  }

  /** SQLSTATE classes 22 and 54 blame the data; any other failure of the database does not. */
  private static boolean isOutage(RuntimeException failure) {
    return (failure instanceof KafkaException && !(failure instanceof SerializationException))
        || (failure instanceof JdbiException && !Database.sqlState(failure).matches("(22|54).*"));
  }
}
