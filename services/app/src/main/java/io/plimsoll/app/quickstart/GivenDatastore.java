package io.plimsoll.app.quickstart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.FileLocation;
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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC URL or the folder on the command line. It may hold a password, so it is shown only if it
 * cannot.
 */
final class GivenDatastore {
  private static final Map<String, String> SIGN_IN =
      new TreeMap<>(
              Map.of("username", "PLIMSOLL_TRY_USERNAME", "password", "PLIMSOLL_TRY_PASSWORD"))
          .descendingMap();

  /** A URL with no part that could hold a credential. */
  private static final Pattern PLAIN_URL =
      Pattern.compile("jdbc:(\\w+://[\\w.-]+(:\\d{1,5})?/[\\w.-]*|(sqlite|duckdb):[\\w./ -]+)");

  private static final Pattern FILE_URL = Pattern.compile("jdbc:(?:sqlite|duckdb):([^?;]+).*");

  /** The parameters of a URL that choose a database on its server. */
  private static final Pattern DATABASE_PARAMETER =
      Pattern.compile("(?i)[?&;](database|databaseName|db|catalog|schema|projectId)=[^&;]*");

  private final String location;
  private final String name;
  private final @Nullable String dialect;
  private final Map<String, String> variables;

  GivenDatastore(
      String location,
      @Nullable String name,
      @Nullable String dialect,
      Map<String, String> variables) {
    this.location = location;
    this.dialect = dialect;
    this.variables = variables;
    if (!isDatabase() && !FileLocation.isS3(location) && !Files.isDirectory(Path.of(location))) {
      throw new InvalidInputException(
          location.matches("[^:=@]+") ? Text.quoted(location) : "The argument",
          "is neither a folder nor a JDBC URL, such as jdbc:postgresql://host:5432/shop or jdbc:sqlite:shop.db, nor like s3://bucket/prefix");
    }
    if (dialect != null && !isDatabase()) {
      throw new InvalidInputException("--dialect", "is only for a database");
    }
    this.name = requireNonNullElse(name, isDatabase() ? "warehouse" : "lake");
    if (!this.name.matches("[A-Za-z][\\w-]{0,62}")) {
      throw new InvalidInputException(
          "--name", "must start with a letter, and hold only letters, digits, - and _");
    }
  }

  String name() {
    return name;
  }

  /** The same for one database or folder whatever the sign-in, of which it holds nothing. */
  String id() {
    Matcher file = FILE_URL.matcher(location);
    String address;
    if (!isDatabase() || file.matches()) {
      address = absolute(isDatabase() ? file.group(1) : location);
    } else {
      address =
          location.split("[?;]", 2)[0].replaceFirst("(//|thin:).*@", "$1")
              + DATABASE_PARAMETER
                  .matcher(location)
                  .results()
                  .map(it -> it.group().substring(1))
                  .sorted()
                  .toList();
    }
    return name + "-" + UUID.nameUUIDFromBytes(address.getBytes(UTF_8)).toString().substring(0, 8);
  }

  Datastore open(Path spill, Duration timeout, Clock clock) {
    QueryLimits limits = new QueryLimits(2, timeout, timeout);
    Path here = Path.of("").toAbsolutePath();
    Connectors connectors =
        new Connectors(new DatastoreFolders(here, here.resolve("plugins"), spill));
    Credentials database =
        new Credentials(
            location,
            variables.get(SIGN_IN.get("username")),
            variables.get(SIGN_IN.get("password")),
            dialect);
    return isDatabase()
        ? connectors.openDatabase(name, database, limits, clock)
        : connectors.openFiles(name, FileLocation.of(absolute(location)), limits, clock);
  }

  /** The settings of a server that reads it. They hold the sign-in. */
  Map<String, String> settings() {
    String prefix = "plimsoll.datastores." + name + ".";
    if (!isDatabase()) {
      return Map.of(prefix + "path", absolute(location));
    }
    Map<String, String> settings = new HashMap<>(Map.of(prefix + "url", location));
    Optional.ofNullable(dialect).ifPresent(it -> settings.put(prefix + "dialect", it));
    SIGN_IN.forEach(
        (key, variable) ->
            Optional.ofNullable(variables.get(variable))
                .ifPresent(value -> settings.put(prefix + key, value)));
    return settings;
  }

  /** Its lines in {@code plimsoll.yaml}, with a variable for all that could be secret. */
  List<String> settingsAsYaml() {
    if (!isDatabase()) {
      return List.of("path: " + StarterChecks.quoted(absolute(location)));
    }
    String prefix = name.toUpperCase(Locale.ROOT).replace('-', '_');
    List<String> lines = new ArrayList<>();
    lines.add(
        PLAIN_URL.matcher(location).matches()
            ? "url: " + StarterChecks.quoted(location)
            : "url: ${" + prefix + "_URL}  # export this, as the URL that you gave");
    Optional.ofNullable(dialect).ifPresent(it -> lines.add("dialect: " + StarterChecks.quoted(it)));
    SIGN_IN.forEach(
        (key, variable) -> {
          if (variables.containsKey(variable)) {
            lines.add(key + ": ${" + variable + "}");
          }
        });
    return lines;
  }

  boolean isDatabase() {
    return location.startsWith("jdbc:");
  }

  private static String absolute(String path) {
    return FileLocation.isS3(path) ? path : Path.of(path).toAbsolutePath().normalize().toString();
  }
}
