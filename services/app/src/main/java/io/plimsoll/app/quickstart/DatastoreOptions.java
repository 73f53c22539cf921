package io.plimsoll.app.quickstart;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.Times;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code try} and {@code watch} share. */
final class DatastoreOptions {
  static final String SIGN_IN_HELP =
      "PLIMSOLL_TRY_USERNAME and PLIMSOLL_TRY_PASSWORD keep a sign-in out of the URL.";

  @Parameters(
      paramLabel = "JDBC_URL|FOLDER",
      description = "A database, or a folder of CSV, JSON or Parquet files.")
  private String location = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The datastore's name. Default: warehouse, or lake for a folder.")
  private @Nullable String name;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Whose days to count. Default: UTC.")
  private @Nullable String timeZone;

  GivenDatastore datastore(Map<String, String> variables) {
    return new GivenDatastore(location, name, variables);
  }

  boolean hasZone() {
    return timeZone != null;
  }

  ZoneId zone() {
    return Times.parseZone("--time-zone", requireNonNullElse(timeZone, "UTC"));
  }
}
