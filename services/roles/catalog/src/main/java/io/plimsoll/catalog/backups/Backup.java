package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.database.Documents;
import io.plimsoll.catalog.http.ProblemMapper;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.catalog.routes.StoredRoute;
import io.plimsoll.core.notices.Route;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.wire.topics.Keys;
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
final class Backup {
  private final Installation installation;
  private final Platform platform;
  private final Topics topics;
  private final Tail tail;

  Backup(Installation installation) {
    this.installation = installation;
    this.platform = installation.platform();
    this.topics = installation.topics();
    this.tail = new Tail(topics);
  }

  /** The answer's status is long sent when something goes wrong, so the last line tells. */
  void writeTo(OutputStream answer) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(new GZIPOutputStream(answer, 64 * 1024), 64 * 1024)) {
      Consumer<Line> file = line -> write(line, out);
      try (Log log = new Log(platform.kafka());
          Publisher publisher = Publisher.connect(platform.kafka());
          Tasks tasks = new Tasks(log, topics, publisher, platform.clock())) {
        Map<TopicPartition, Long> dealtWith = log.readBy("catalog", tail.topics());
        log.readBy(Tasks.INFERENCE, List.of(topics.dailySummaries()))
            .forEach((partition, offset) -> dealtWith.merge(partition, offset, Math::min));
        file.accept(
            installation.database().snapshot(tables -> write(tables, dealtWith, log, tasks, file)));
      } catch (UncheckedIOException callerHasLeft) {
        throw callerHasLeft.getCause();
      } catch (RuntimeException e) {
        file.accept(new Line.Failure(ProblemMapper.problemOf(e).document().detail()));
      }
    }
  }

  private Line.End write(
      Handle tables,
      Map<TopicPartition, Long> dealtWith,
      Log log,
      Tasks tasks,
      Consumer<Line> file) {
    // A container that is registered from here on is left out whole.
    Set<String> containers =
        tables.select("SELECT datastore || '/' || name FROM containers").mapTo(String.class).set();
    file.accept(header(tables));
    tasks.open(Tasks.PLANNER, Tasks.INFERENCE, Tasks.NOTIFIER);
    Map<Tasks.Address, Instant> moments = tasks.open(Tasks.EVALUATOR);
    log.read(
        dealtWith,
        log.endsOf(tail.topics()),
        record -> {
          Instant moment =
              requireNonNull(moments.get(new Tasks.Address(Tasks.EVALUATOR, record.partition())));
          if (record.timestamp() <= moment.toEpochMilli()
              && record.key() != null
              && containers.contains(Keys.split(new String(record.key(), UTF_8)).get(0))) {
            tail.pack(record).ifPresent(file);
          }
        });
    tasks.readAll(
        (service, entry) -> {
          if (containers.contains(entry.owner()) || entry.owner().equals(Keys.NOTIFIER)) {
            file.accept(
                new Line.State(service, entry.store(), entry.owner(), entry.key(), entry.value()));
          }
        });
    Tables.copy(tables, installation.database(), file);
    return Tables.totals(tables);
  }

  private Line.Header header(Handle tables) {
    Routes routes = installation.catalog().routes();
    return new Line.Header(
        Line.Header.FORMAT,
        installation.release(),
        UUID.randomUUID().toString(),
        Instant.ofEpochMilli(platform.clock().millis()),
        tables
            .select("SELECT DISTINCT datastore FROM containers")
            .mapTo(String.class)
            .list()
            .stream()
            .filter(platform.datastores().kinds().keySet()::contains)
            .sorted()
            .toList(),
        routes.all(tables).stream()
            .map(StoredRoute::route)
            .filter(routes::leadsSomewhere)
            .map(Route::to)
            .distinct()
            .sorted()
            .toList());
  }

  private static void write(Line line, OutputStream out) {
    try {
      out.write(Documents.MAPPER.writeValueAsBytes(line));
      out.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
