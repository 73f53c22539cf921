package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.backups.Restoration.Stage;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;

/**
 * Fills an empty installation from a backup: first the stores, then the tables in one transaction.
 * That transaction also publishes the monitors, so no timer fires before the history is there.
 * Verdicts and anomalies never touch their topics, so nobody hears of them again.
 */
final class Restore {
  /** What is now here. */
  public record Outcome(
      Instant takenAt, long containers, long checks, long openAnomalies, List<String> warnings) {}

  private final Installation target;
  private final Platform platform;
  private final Database database;
  private final Topics topics;
  private final Upload upload;
  private final Consumer<String> progress;

  /** {@code progress} is told very often what is going on. */
  Restore(Installation target, Upload upload, Consumer<String> progress) {
    this.target = target;
    this.platform = target.platform();
    this.database = target.database();
    this.topics = target.topics();
    this.upload = upload;
    this.progress = progress;
  }

  Outcome run(boolean allowMissing) {
    try (Log log = new Log(platform.kafka());
        Publisher publisher = Publisher.connect(platform.kafka())) {
      Stage stage =
          database.read(handle -> Restoration.read(handle).admit(handle, upload.backup()));
      List<String> warnings =
          Inspection.of(upload, target, allowMissing, () -> progress.accept("Reading the file"));
      if (stage == Stage.NONE) {
        requireEmptyStores(log, publisher);
      }
      Instant takenAt = upload.read().header().takenAt();
      if (database.transaction(this::begin)) {
        writeStores(log, publisher);
        database.transaction(this::writeTables);
      }
      bringInferenceUpToDate(publisher);
      awaitServices(log);
      database.transaction(handle -> Restoration.save(handle, upload.backup(), Stage.DONE));
      // Not after a failure: the parts may by then be those of another try.
      upload.discard();
      Line.End totals = database.read(Tables::totals);
      return new Outcome(
          takenAt, totals.containers(), totals.checks(), totals.openAnomalies(), warnings);
    }
  }

  /** A new database beside old topics looks empty. This also shows that every service answers. */
  private void requireEmptyStores(Log log, Publisher publisher) {
    progress.accept("Asking the services");
    try (Tasks tasks = new Tasks(log, topics, publisher, platform.clock())) {
      tasks.open(Tasks.SERVICES.toArray(String[]::new));
      tasks.readAll(
          (service, entry) -> {
            throw Restoration.notEmpty("the %s has state in Kafka".formatted(service));
          });
    }
  }

  private boolean begin(Handle handle) {
    return Restoration.lock(handle).admit(handle, upload.backup()) != Stage.WRITTEN
        && Restoration.save(handle, upload.backup(), Stage.BEGUN) > 0;
  }

  private void writeStores(Log log, Publisher publisher) {
    try (Tasks tasks = new Tasks(log, topics, publisher, platform.clock())) {
      StateWriter writer = new StateWriter(tasks);
      LineReader file = upload.read();
      for (Line line = file.next();
          line instanceof Line.Event || line instanceof Line.State;
          line = file.next()) {
        progress.accept("Restoring history");
        if (line instanceof Line.State state) {
          writer.add(state);
        }
      }
      writer.flush();
    }
  }

  /** Whether it did, and not another try that was still running. */
  private boolean writeTables(Handle handle) {
    if (!begin(handle)) {
      return false;
    }
    LineReader file = upload.read();
    Line line = file.next();
    while (line instanceof Line.Event || line instanceof Line.State) {
      progress.accept("Restoring the catalog");
      line = file.next();
    }
    while (line instanceof Line.Table table) {
      try (TableWriter writer = new TableWriter(database, handle, table)) {
        for (line = file.next(); line instanceof Line.Row row; line = file.next()) {
          progress.accept("Restoring the catalog");
          writer.add(row);
        }
        writer.finish();
      }
    }
    // These join the transaction that this thread is in.
    Catalog catalog = target.catalog();
    catalog.containers().registerDatastores();
    forEachEvent(record -> catalog.ingestion().ingest(List.of(record)));
    abortOperations(handle);
    Monitors monitors = new Monitors(topics.monitors(), topics.labels(), platform.clock());
    for (long container : handle.select("SELECT id FROM containers").mapTo(Long.class).list()) {
      progress.accept("Restoring the catalog");
      monitors.publish(handle, container);
    }
    catalog.routes().publish(handle);
    catalog.patternNames().publish(handle);
    return Restoration.save(handle, upload.backup(), Stage.WRITTEN) > 0;
  }

  /** Their commands stayed behind, so they would never end. */
  private void abortOperations(Handle handle) {
    handle.execute("UPDATE operation_steps SET status = 'aborted' WHERE status = 'running'");
    handle.execute(
        "UPDATE operations SET status = 'aborted', ended_at = ? WHERE ended_at IS NULL",
        platform.clock().millis());
  }

  private void bringInferenceUpToDate(Publisher publisher) {
    forEachEvent(
        record -> {
          if (record.topic().equals(topics.dailySummaries().name())) {
            publisher
                .publish(record.topic(), new String(record.key(), UTF_8), record.value())
                .join();
          }
        });
  }

  private void forEachEvent(Consumer<ConsumerRecord<byte[], byte[]>> each) {
    Tail tail = new Tail(topics);
    LineReader file = upload.read();
    for (Line line = file.next(); line instanceof Line.Event event; line = file.next()) {
      progress.accept("Restoring the last verdicts");
      each.accept(tail.unpack(event));
    }
  }

  /** A load that comes through Kafka carries no monitor, so the services must have read theirs. */
  private void awaitServices(Log log) {
    await(
        "Kafka",
        () ->
            database.read(
                handle ->
                    handle
                        .select(
                            "SELECT count(*) FROM outbox WHERE topic IN (?, ?, ?)",
                            topics.monitors().name(),
                            topics.labels().name(),
                            topics.routes().name())
                        .mapTo(Long.class)
                        .one()));
    for (String service : Tasks.SERVICES) {
      List<Topic<?>> read =
          service.equals(Tasks.NOTIFIER)
              ? List.of(topics.monitors(), topics.labels(), topics.routes())
              : List.of(topics.monitors());
      Map<TopicPartition, Long> ends = log.endsOf(read);
      await(
          "the " + service,
          () -> {
            Map<TopicPartition, Long> positions = log.readBy(service, read);
            return Log.behind(ends, partition -> positions.getOrDefault(partition, 0L));
          });
    }
  }

  private void await(String worker, LongSupplier left) {
    Countdown.toZero(
        () -> worker,
        () -> {
          progress.accept("Waiting for " + worker);
          LockSupport.parkNanos(Log.POLL.toNanos());
          return left.getAsLong();
        });
  }
}
