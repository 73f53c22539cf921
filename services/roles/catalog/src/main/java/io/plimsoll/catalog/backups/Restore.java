package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.backups.RestoreStatus.Stage;
import io.plimsoll.catalog.containers.MonitorPublisher;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.roles.ServiceContext;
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
public final class Restore {
  /** What is now here. */
  public record Outcome(
      Instant takenAt, long containers, long checks, long openAnomalies, List<String> warnings) {}

  private final BackupContext target;
  private final ServiceContext context;
  private final Database database;
  private final Topics topics;
  private final BackupUpload upload;
  private final Consumer<String> progress;

  /** {@code progress} is told very often what is going on. */
  public Restore(BackupContext target, BackupUpload upload, Consumer<String> progress) {
    this.target = target;
    this.context = target.service();
    this.database = target.database();
    this.topics = target.topics();
    this.upload = upload;
    this.progress = progress;
  }

  public Outcome run(boolean allowMissing) {
    try (TopicOffsets offsets = new TopicOffsets(context.kafka());
        Publisher publisher = Publisher.connect(context.kafka())) {
      Stage stage =
          database.read(
              handle -> RestoreStatus.read(handle).requireRestorable(handle, upload.backup()));
      List<String> warnings =
          BackupValidator.of(
              upload, target, allowMissing, () -> progress.accept("Reading the file"));
      if (stage == Stage.NONE) {
        requireEmptyStores(offsets, publisher);
      }
      Instant takenAt = upload.read().header().takenAt();
      if (database.transaction(this::begin)) {
        writeStores(offsets, publisher);
        database.transaction(this::writeTables);
      }
      bringInferenceUpToDate(publisher);
      awaitServices(offsets);
      database.transaction(handle -> RestoreStatus.save(handle, upload.backup(), Stage.DONE));
      // Not after a failure: the parts may by then be those of another try.
      upload.discard();
      BackupLine.End totals = database.read(BackupTables::totals);
      return new Outcome(
          takenAt, totals.containers(), totals.checks(), totals.openAnomalies(), warnings);
    }
  }

  /** A new database beside old topics looks empty. This also shows that every service answers. */
  private void requireEmptyStores(TopicOffsets offsets, Publisher publisher) {
    progress.accept("Asking the services");
    try (StateRequestClient tasks =
        new StateRequestClient(offsets, topics, publisher, context.clock())) {
      tasks.open(StateRequestClient.SERVICES.toArray(String[]::new));
      tasks.readAll(
          (service, entry) -> {
            throw RestoreStatus.notEmpty("the %s has state in Kafka".formatted(service));
          });
    }
  }

  private boolean begin(Handle handle) {
    return RestoreStatus.lock(handle).requireRestorable(handle, upload.backup()) != Stage.WRITTEN
        && RestoreStatus.save(handle, upload.backup(), Stage.BEGUN) > 0;
  }

  private void writeStores(TopicOffsets offsets, Publisher publisher) {
    try (StateRequestClient tasks =
        new StateRequestClient(offsets, topics, publisher, context.clock())) {
      StateWriter writer = new StateWriter(tasks);
      BackupReader file = upload.read();
      for (BackupLine line = file.next();
          line instanceof BackupLine.Event || line instanceof BackupLine.State;
          line = file.next()) {
        progress.accept("Restoring history");
        if (line instanceof BackupLine.State state) {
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
    BackupReader file = upload.read();
    BackupLine line = file.next();
    while (line instanceof BackupLine.Event || line instanceof BackupLine.State) {
      progress.accept("Restoring the catalog");
      line = file.next();
    }
    while (line instanceof BackupLine.Table table) {
      try (TableWriter writer = new TableWriter(database, handle, table)) {
        for (line = file.next(); line instanceof BackupLine.Row row; line = file.next()) {
          progress.accept("Restoring the catalog");
          writer.add(row);
        }
        writer.finish();
      }
    }
    // These join the transaction that this thread is in.
    target.containers().registerDatastores();
    forEachEvent(record -> target.ingestion().ingest(List.of(record)));
    abortOperations(handle);
    MonitorPublisher monitors =
        new MonitorPublisher(topics.monitors(), topics.labels(), context.clock());
    for (long container : handle.select("SELECT id FROM containers").mapTo(Long.class).list()) {
      progress.accept("Restoring the catalog");
      monitors.publish(handle, container);
    }
    target.routes().publish(handle);
    target.patternNames().publish(handle);
    return RestoreStatus.save(handle, upload.backup(), Stage.WRITTEN) > 0;
  }

  /** Their commands stayed behind, so they would never end. */
  private void abortOperations(Handle handle) {
    handle.execute("UPDATE operation_steps SET status = 'aborted' WHERE status = 'running'");
    handle.execute(
        "UPDATE operations SET status = 'aborted', ended_at = ? WHERE ended_at IS NULL",
        context.clock().millis());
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
    BackupCatchUp catchUp = new BackupCatchUp(topics);
    BackupReader file = upload.read();
    for (BackupLine line = file.next();
        line instanceof BackupLine.Event event;
        line = file.next()) {
      progress.accept("Restoring the last verdicts");
      each.accept(catchUp.unpack(event));
    }
  }

  /** A load that comes through Kafka carries no monitor, so the services must have read theirs. */
  private void awaitServices(TopicOffsets offsets) {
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
    for (String service : StateRequestClient.SERVICES) {
      List<Topic<?>> read =
          service.equals(StateRequestClient.NOTIFIER)
              ? List.of(topics.monitors(), topics.labels(), topics.routes())
              : List.of(topics.monitors());
      Map<TopicPartition, Long> ends = offsets.endsOf(read);
      await(
          "the " + service,
          () -> {
            Map<TopicPartition, Long> positions = offsets.readBy(service, read);
            return TopicOffsets.behind(ends, partition -> positions.getOrDefault(partition, 0L));
          });
    }
  }

  private void await(String worker, LongSupplier left) {
    ProgressTimeout.toZero(
        () -> worker,
        () -> {
          progress.accept("Waiting for " + worker);
          LockSupport.parkNanos(TopicOffsets.POLL.toNanos());
          return left.getAsLong();
        });
  }
}
