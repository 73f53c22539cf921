package io.plimsoll.client.operations;

import io.plimsoll.client.history.HistoryFile;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Table;
import io.plimsoll.core.containers.ContainerName;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;

/** An import. The table names the first and last day, where misread dates would show. */
record ImportReport(Operation operation, ContainerName container, HistoryFile history)
    implements Report {
  @Override
  public List<String> table() {
    if (operation.status() != Operation.Status.SUCCESS) {
      return List.of();
    }
    SortedMap<LocalDate, Long> days = history.rowsByDay();
    return List.of(
        "%s: imported %s, %s to %s"
            .formatted(
                container, Table.counted(days.size(), "day"), days.firstKey(), days.lastKey()));
  }

  @Override
  public Document json() {
    return operation.document();
  }

  @Override
  public List<String> columns() {
    return List.of("id", "type", "datastore", "container", "status", "total", "done", "error");
  }

  @Override
  public List<Document> rows() {
    return List.of(json());
  }
}
