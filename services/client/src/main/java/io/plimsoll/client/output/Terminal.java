package io.plimsoll.client.output;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Standard output for results, and standard error for all else. Each write is flushed. */
public final class Terminal {
  private static final String WIPE_LINE = "\r\033[K";

  private final PrintWriter out;
  private final PrintWriter err;
  private final BooleanSupplier interactive;
  private @Nullable Boolean showsProgress;
  private boolean progressOnScreen;

  /** {@code interactive} is asked at most once, and only if there is progress to show. */
  public Terminal(PrintWriter out, PrintWriter err, BooleanSupplier interactive) {
    this.out = out;
    this.err = err;
    this.interactive = interactive;
  }

  public void print(Report report, OutputFormat format) {
    List<String> lines =
        switch (format) {
          case TABLE -> report.table().stream().map(TextTable::printable).toList();
          case JSON -> List.of(report.json().indented());
          case CSV ->
              Stream.concat(
                      Stream.of(CsvOutput.header(report.columns())),
                      report.rows().stream().map(row -> CsvOutput.row(report.columns(), row)))
                  .toList();
        };
    printLines(lines);
  }

  /** Writes lines that are already in their final form. */
  public void printLines(List<String> lines) {
    wipeProgress();
    for (String line : lines) {
      out.append(line).append('\n');
    }
    out.flush();
  }

  /** Whether results can no longer be written, as when {@code head} has read enough. */
  public boolean isClosed() {
    return out.checkError();
  }

  /** Replaces the line of progress, if a person is watching. Any other write wipes it first. */
  public synchronized void showProgress(String line) {
    if (showsProgress == null) {
      showsProgress = interactive.getAsBoolean();
    }
    if (showsProgress) {
      err.append(WIPE_LINE).append(TextTable.printable(line)).flush();
      progressOnScreen = true;
    }
  }

  public synchronized void wipeProgress() {
    if (progressOnScreen) {
      err.append(WIPE_LINE).flush();
      progressOnScreen = false;
    }
  }

  public synchronized void note(String message) {
    wipeProgress();
    err.append(TextTable.printable(message)).append('\n').flush();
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
