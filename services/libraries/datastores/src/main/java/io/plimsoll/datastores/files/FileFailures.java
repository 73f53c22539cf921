package io.plimsoll.datastores.files;

import static java.util.Comparator.comparing;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.columns.CommonType;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Plimsoll's own sentence for each way in which reading files fails. DuckDB has no error codes, so
 * its text is searched for known phrases; none of it is passed on.
 */
final class FileFailures {
  private record Cause(String phrase, String problem) {}

  static final String DIGITS_LOST =
      "Its type differs between the files, and no one type holds all its digits. Read them apart, with globs.";

  /** What DuckDB says of bytes that cannot be what their file's name or footer says. */
  private static final Pattern DAMAGED =
      Pattern.compile(
          "(?i)magic bytes|too small to be|TProtocolException|footer|corrupt|decompress|GZIP|out of buffer|CSV Error");

  private static final List<Cause> CAUSES =
      List.of(
          new Cause("Invalid unicode", FileText.NOT_UTF_8),
          new Cause("invalid UTF-8", FileText.NOT_UTF_8),
          new Cause("Maximum line size", "has a row of over 2 MB. Shorten it, or use Parquet."),
          new Cause("maximum_object_size", "has a row of over 16 MiB. Save one row to a line."),
          new Cause("Malformed JSON", "is not valid JSON, or is cut short. Write it again."),
          new Cause(CommonType.DIGITS_LOST, "has a column that cannot be read. " + DIGITS_LOST),
          new Cause("is encrypted", "is encrypted, and Plimsoll has no key."),
          new Cause(
              "Out of Memory",
              "needs more memory than a datastore has. Split it up, or raise file-memory-mib."),
          new Cause("Permission denied", "may not be read. Give Plimsoll's user read access."),
          new Cause("No files found", "vanished while it was read. Try again after the load."));

  private static final String SELECT_FAILED =
      "raised an error while the SELECT ran. Check its casts and functions against the values,"
          + " and that its files are whole.";

  private static final Pattern OF_A_FILE =
      Pattern.compile(
          CsvLayout.IN_DOUBT
              + "|CSV Error|^IO Error|in file [\"']|Error: File '|Failed to read file|TProtocolException");

  private FileFailures() {}

  static UnreadableException of(IOException failure, String container) {
    String problem = "could not be read. Check the file system that it is on.";
    if (failure instanceof AccessDeniedException) {
      problem = "may not be read. Give Plimsoll's user read access to all of it.";
    } else if (failure instanceof NoSuchFileException) {
      problem = "has a broken link, or a file that vanished. Try again after the load.";
    }
    return new UnreadableException(Text.quoted(container) + " " + problem);
  }

  static UnreadableException of(SQLException failure, ReadTarget target, List<DataFile> files) {
    String text = String.valueOf(failure.getMessage());
    String problem =
        CAUSES.stream()
            .filter(cause -> text.contains(cause.phrase()))
            .map(Cause::problem)
            .findFirst()
            .orElse(target.query() == null ? otherProblem(text) : SELECT_FAILED);
    String culprit =
        files.stream()
            .filter(
                file ->
                    text.contains(file.localPath().toString()) || text.contains("/" + file.name()))
            .map(DataFile::name)
            .max(comparing(String::length))
            .orElse(target.container());
    return new UnreadableException(Text.quoted(culprit) + " " + problem);
  }

  private static String otherProblem(String text) {
    if (DAMAGED.matcher(text).find()) {
      return FileText.DAMAGED;
    }
    return text.startsWith("Conversion")
        ? "has a column whose type differs too much between files. Read them apart, with globs."
        : "has a type, a codec or another feature that Plimsoll cannot read. It may well be valid.";
  }

  static TimedOutException timedOut(String container) {
    return new TimedOutException(
        "Reading %s ran out of time. Raise the datastore's query-timeout."
            .formatted(Text.quoted(container)),
        /* behindLock= */ false);
  }

  /** Whether a file could not be read, whatever was asked of it. */
  static boolean isOfAFile(SQLException failure) {
    return OF_A_FILE
        .matcher(String.valueOf(failure.getMessage()).lines().findFirst().orElse(""))
        .find();
  }

  /** Whether DuckDB will refuse every query from now on. */
  static boolean isFatal(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    return text.startsWith("FATAL") || text.startsWith("INTERNAL");
  }
}
