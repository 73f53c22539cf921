package io.plimsoll.client.output;

import io.plimsoll.client.json.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** Standard output for results, and standard error for all else. Each write is flushed. */
public final class Terminal {
  private final PrintWriter out;
  private final PrintWriter err;

  public Terminal(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  public void print(Report report, Format format) {
    List<String> lines =
        switch (format) {
          case TABLE -> report.table().stream().map(Table::printable).toList();
          case JSON -> List.of(Json.indented(report.json()));
          case CSV ->
              Stream.concat(
                      Stream.of(Csv.header(report.columns())),
                      report.rows().stream().map(row -> Csv.row(report.columns(), row)))
                  .toList();
        };
    printLines(lines);
  }

  /** Writes lines that are already in their final form. */
  public void printLines(List<String> lines) {
    for (String line : lines) {
      out.append(line).append('\n');
    }
    out.flush();
  }

  /** Whether results can no longer be written, as when {@code head} has read enough. */
  public boolean isClosed() {
    return out.checkError();
  }

  public void note(String message) {
    err.append(Table.printable(message)).append('\n').flush();
  }

  public void warning(String message) {
    note("warning: " + message);
  }

  public void error(String message) {
    note("error: " + message);
  }

  public void flush() {
    out.flush();
    err.flush();
  }
}
