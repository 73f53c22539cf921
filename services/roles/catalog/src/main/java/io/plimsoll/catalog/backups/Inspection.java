package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.flywaydb.core.api.MigrationVersion;

/** Reads a whole file before a restore changes anything, and refuses one that would not go in. */
final class Inspection {
  private Inspection() {}

  /** Returns warnings. */
  static List<String> of(
      Upload upload, Installation target, boolean allowMissing, Runnable onLine) {
    LineReader file = upload.read();
    Line.Header header = file.header();
    if (numberOf(header.release()).compareTo(numberOf(target.release())) > 0) {
      throw LineReader.newer(header.release());
    }
    if (!upload.backup().equals(header.id())) {
      throw new InvalidInputException("backup", "is not the id in the file's first line");
    }
    readToEnd(file, target, onLine);
    List<String> warnings = new ArrayList<>();
    missing("datastore", header.datastores(), target.platform().datastores().kinds().keySet())
        .ifPresent(
            sentence -> {
              if (!allowMissing) {
                throw Problem.of(
                    409, sentence + " Add what is missing and restart, or pass --allow-missing.");
              }
              warnings.add(sentence + " Until it is added, nothing of it can be measured.");
            });
    missing(
            "destination",
            header.destinations(),
            target.platform().settings().notifier().types().keySet())
        .ifPresent(
            sentence -> warnings.add(sentence + " Until it is added, its routes reach nobody."));
    return warnings;
  }

  private static void readToEnd(LineReader file, Installation target, Runnable onLine) {
    Tail tail = new Tail(target.topics());
    Line line = file.next();
    for (; line instanceof Line.Event event; line = file.next()) {
      ConsumerRecord<byte[], byte[]> unused = tail.unpack(event);
      onLine.run();
    }
    for (; line instanceof Line.State state; line = file.next()) {
      if (!Tasks.SERVICES.contains(state.service())) {
        throw LineReader.damaged("it names the unknown service " + Text.quoted(state.service()));
      }
      onLine.run();
    }
    while (line instanceof Line.Table table) {
      List<Column> columns = target.database().read(handle -> Tables.columnsOf(handle, table));
      for (line = file.next(); line instanceof Line.Row row; line = file.next()) {
        List<Object> unused = TableWriter.argumentsOf(row, columns);
        onLine.run();
      }
    }
    if (!(line instanceof Line.End)) {
      throw LineReader.damaged("its lines are out of order");
    }
  }

  private static Optional<String> missing(
      String kind, List<String> needed, Set<String> configured) {
    List<String> lacking =
        needed.stream().filter(name -> !configured.contains(name)).map(Text::quoted).toList();
    return Optional.of(
            "The backup uses the %s%s %s, which the configuration here lacks."
                .formatted(kind, lacking.size() > 1 ? "s" : "", String.join(", ", lacking)))
        .filter(sentence -> !lacking.isEmpty());
  }

  private static MigrationVersion numberOf(String release) {
    Matcher number = Pattern.compile("\\d{1,9}(\\.\\d{1,9})*").matcher(release);
    if (!number.lookingAt()) {
      throw LineReader.damaged("it names no release");
    }
    return MigrationVersion.fromVersion(number.group());
  }
}
