package io.plimsoll.app.quickstart;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.Diagnostic;
import io.plimsoll.datastores.Diagnostic.Status;
import io.plimsoll.measurer.workers.DatastoreOpener;
import io.plimsoll.runtime.settings.DatastoreAccess;
import io.plimsoll.runtime.settings.DatastoreSettings;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** What {@code doctor} found. */
record DoctorReport(List<Diagnostic> found) implements Report {

  /** Examines one of the configuration's datastores. */
  static DoctorReport of(DatastoreSettings settings, String name, Clock clock) throws IOException {
    DatastoreAccess access = settings.access().get(name);
    if (access == null) {
      throw new InvalidInputException(
          Text.quoted(name),
          "is no database or folder of the configuration%s. Name its file with --config, or give a JDBC URL or a path"
              .formatted(
                  settings.access().isEmpty()
                      ? ""
                      : ", which has "
                          + String.join(", ", new TreeSet<>(settings.access().keySet()))));
    }
    return LocalReading.run(
        spill -> {
          Connectors connectors =
              new Connectors(new DatastoreFolders(settings.base(), settings.plugins(), spill));
          try (Datastore datastore = new DatastoreOpener(connectors, clock).open(name, access)) {
            return new DoctorReport(datastore.diagnose());
          }
        });
  }

  boolean has(Status status) {
    return found.stream().anyMatch(it -> it.status() == status);
  }

  boolean couldConnect() {
    return found.get(0).status() != Status.FAILED;
  }

  /** With only the lines that ask for something to be mended. */
  DoctorReport problems() {
    return new DoctorReport(
        found.stream()
            .filter(it -> it.status() == Status.WARNING || it.status() == Status.FAILED)
            .toList());
  }

  @Override
  public List<String> table() {
    List<String> lines =
        new ArrayList<>(
            TextTable.of(
                List.of("TEST", "RESULT", "DETAIL"),
                rows(),
                row -> columns().stream().map(row::text).toList()));
    if (found.stream()
        .anyMatch(
            it -> it.status() == Status.FAILED && !it.subject().equals(Diagnostic.CONNECTION))) {
      lines.add("");
      lines.add(
          "Checks that need what failed give an error, never a number. If the dialect is not the database's own, name that with the setting dialect.");
    }
    return lines;
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows());
  }

  @Override
  public List<String> columns() {
    return List.of("test", "result", "detail");
  }

  @Override
  public List<JsonObject> rows() {
    return found.stream()
        .map(
            it ->
                JsonObject.empty()
                    .with("test", it.subject())
                    .with("result", it.status().name().toLowerCase(Locale.ROOT))
                    .with("detail", it.detail()))
        .toList();
  }
}
