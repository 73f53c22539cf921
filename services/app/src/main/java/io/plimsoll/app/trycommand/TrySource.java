package io.plimsoll.app.trycommand;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The JDBC URL or the folder that was given. It may hold a password, so it is shown only if it
 * cannot.
 */
final class TrySource {
  private static final String USERNAME = "PLIMSOLL_TRY_USERNAME";
  private static final String PASSWORD = "PLIMSOLL_TRY_PASSWORD";

  /** A URL with no part that could hold a credential. */
  private static final Pattern PLAIN_URL =
      Pattern.compile("jdbc:(\\w+://[\\w.-]+(:\\d{1,5})?/[\\w.-]*|(sqlite|duckdb):[\\w./ -]+)");

  private final String given;
  private final Map<String, String> variables;

  TrySource(String given, Map<String, String> variables) {
    this.given = given;
    this.variables = variables;
    if (!isDatabase() && !Files.isDirectory(Path.of(given))) {
      throw new InvalidInputException(
          given.matches("[^:=@]+") ? Text.quoted(given) : "The argument",
          "is neither a folder nor a JDBC URL, such as jdbc:postgresql://host:5432/shop or jdbc:sqlite:shop.db");
    }
  }

  boolean isDatabase() {
    return given.startsWith("jdbc:");
  }

  Datastore open(String name, Path spill, Duration timeout, Clock clock) {
    QueryLimits limits = new QueryLimits(2, timeout, timeout);
    Path here = Path.of("").toAbsolutePath();
    Connectors connectors =
        new Connectors(new DatastoreFolders(here, here.resolve("plugins"), spill));
    Credentials database = new Credentials(given, variables.get(USERNAME), variables.get(PASSWORD));
    return isDatabase()
        ? connectors.openDatabase(name, database, limits, clock)
        : connectors.openFiles(name, folder().toString(), limits, clock);
  }

  /** The datastore's lines in {@code plimsoll.yaml}. */
  List<String> settings(String name) {
    if (!isDatabase()) {
      return List.of("path: " + SuggestedChecks.quoted(folder().toString()));
    }
    String prefix = name.toUpperCase(Locale.ROOT).replace('-', '_');
    List<String> lines = new ArrayList<>();
    lines.add(
        PLAIN_URL.matcher(given).matches()
            ? "url: " + SuggestedChecks.quoted(given)
            : "url: ${" + prefix + "_URL}  # export this, as the URL that you gave");
    Stream.of(USERNAME, PASSWORD)
        .filter(variables::containsKey)
        .forEach(
            variable ->
                lines.add(
                    (variable.equals(USERNAME) ? "username" : "password")
                        + ": ${"
                        + variable
                        + "}"));
    return lines;
  }

  private Path folder() {
    return Path.of(given).toAbsolutePath().normalize();
  }
}
