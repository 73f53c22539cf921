package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.http.ProblemMapper;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.catalog.routes.StoredRoute;
import io.plimsoll.core.notices.Route;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.topics.Topics;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;

/**
 * Writes a backup while loads flow. The tables are taken first and the evaluator's stores last,
 * with what the evaluator published in between. So verdicts, anomalies and history all end at one
 * record of each container.
 */
public final class BackupWriter {
  private final BackupContext source;
  private final ServiceContext context;
  private final Topics topics;
  private final BackupCatchUp catchUp;

  public BackupWriter(BackupContext source) {
    this.source = source;
    this.context = source.service();
    this.topics = source.topics();
    this.catchUp = new BackupCatchUp(topics);
  }

  /** The answer's status is long sent when something goes wrong, so the last line tells. */
  public void writeTo(OutputStream answer) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(new GZIPOutputStream(answer, 64 * 1024), 64 * 1024)) {
      Consumer<BackupLine> file = line -> write(line, out);
      try (TopicOffsets offsets = new TopicOffsets(context.kafka());
          Publisher publisher = Publisher.connect(context.kafka());
          StateRequestClient tasks =
              new StateRequestClient(offsets, topics, publisher, context.clock())) {
        Map<TopicPartition, Long> dealtWith = offsets.readBy("catalog", catchUp.topics());
        offsets
            .readBy(StateRequestClient.INFERENCE, List.of(topics.dailySummaries()))
            .forEach((partition, offset) -> dealtWith.merge(partition, offset, Math::min));
        file.accept(
            source.database().snapshot(tables -> write(tables, dealtWith, offsets, tasks, file)));
      } catch (UncheckedIOException callerHasLeft) {
        throw callerHasLeft.getCause();
      } catch (RuntimeException e) {
        file.accept(new BackupLine.Failure(ProblemMapper.problemOf(e).document().detail()));
      }
    }
  }

  private BackupLine.End write(
      Handle tables,
      Map<TopicPartition, Long> dealtWith,
      TopicOffsets offsets,
      StateRequestClient tasks,
      Consumer<BackupLine> file) {
    // A container that is registered from here on is left out whole.
    Set<String> containers =
        tables.select("SELECT datastore || '/' || name FROM containers").mapTo(String.class).set();
    file.accept(header(tables));
    tasks.open(
        StateRequestClient.PLANNER, StateRequestClient.INFERENCE, StateRequestClient.NOTIFIER);
    Map<StateRequestClient.Address, Instant> moments = tasks.open(StateRequestClient.EVALUATOR);
    offsets.read(
        dealtWith,
        offsets.endsOf(catchUp.topics()),
        record -> {
          Instant moment =
              requireNonNull(
                  moments.get(
                      new StateRequestClient.Address(
                          StateRequestClient.EVALUATOR, record.partition())));
          if (record.timestamp() <= moment.toEpochMilli()
              && record.key() != null
              && containers.contains(Keys.split(new String(record.key(), UTF_8)).get(0))) {
            catchUp.pack(record).ifPresent(file);
          }
        });
    tasks.readAll(
        (service, entry) -> {
          if (containers.contains(entry.owner()) || entry.owner().equals(Keys.NOTIFIER)) {
            file.accept(
                new BackupLine.State(
                    service, entry.store(), entry.owner(), entry.key(), entry.value()));
          }
        });
    BackupTables.copy(tables, source.database(), file);
    return BackupTables.totals(tables);
  }

  private BackupLine.Header header(Handle tables) {
    Routes routes = source.routes();
    return new BackupLine.Header(
        BackupLine.Header.FORMAT,
        source.release(),
        UUID.randomUUID().toString(),
        Instant.ofEpochMilli(context.clock().millis()),
        tables
            .select("SELECT DISTINCT datastore FROM containers")
            .mapTo(String.class)
            .list()
            .stream()
            .filter(context.datastores().kinds().keySet()::contains)
            .sorted()
            .toList(),
        routes.all(tables).stream()
            .map(StoredRoute::route)
            .filter(routes::hasDestination)
            .map(Route::to)
            .distinct()
            .sorted()
            .toList());
  }

  private static void write(BackupLine line, OutputStream out) {
    try {
      out.write(JsonDocuments.MAPPER.writeValueAsBytes(line));
      out.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
