package io.plimsoll.app.quickstart;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.checkfile.FileFormatText;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Times;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code try} and {@code watch} share. */
final class DatastoreOptions {
  static final String SIGN_IN_HELP =
      "PLIMSOLL_TRY_USERNAME and PLIMSOLL_TRY_PASSWORD keep a sign-in out of the URL. For S3, set the usual AWS_ variables.";

  static final String DIALECT_HELP = "The SQL that the database speaks. Default: as its URL says.";

  @Parameters(
      paramLabel = "JDBC_URL|FOLDER|S3_URL",
      description =
          "A database, or a folder or s3://bucket/prefix with CSV, JSON or Parquet files.")
  private String location = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The datastore's name. Default: warehouse, or lake for a folder.")
  private @Nullable String name;

  @Option(names = "--dialect", paramLabel = "NAME", description = DIALECT_HELP)
  private @Nullable String dialect;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Whose days to count. Default: UTC.")
  private @Nullable String timeZone;

  @Option(
      names = "--file-format",
      paramLabel = "SETTINGS",
      description =
          "How the folder's files are written, as in a container's file_format: '{encoding: windows-1252}' or time_format=dd/MM/yyyy. It may be repeated.")
  private List<String> formats = new ArrayList<>();

  GivenDatastore datastore(Map<String, String> variables) {
    GivenDatastore datastore = new GivenDatastore(location, name, dialect, variables);
    if (datastore.isDatabase() && !formats.isEmpty()) {
      throw new InvalidInputException("--file-format", "is only for a folder");
    }
    return datastore;
  }

  FileFormat fileFormat() {
    Map<Object, Object> all = new LinkedHashMap<>();
    formats.forEach(it -> all.putAll(FileFormatText.read("--file-format", it)));
    return FileFormat.from(new DocumentValue("--file-format", all).fields());
  }

  boolean hasSettings() {
    return timeZone != null || !formats.isEmpty();
  }

  ZoneId zone() {
    return Times.parseZone("--time-zone", requireNonNullElse(timeZone, "UTC"));
  }
}
