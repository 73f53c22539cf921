package io.plimsoll.measurer.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.wire.messages.Dataset;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a dataset is, or where a datastore's datasets are, spelled one way.
 *
 * @param hosts with their ports; a cluster has several, and a local file has the empty one
 * @param path without a slash at either end
 */
record DatasetLocation(String scheme, Set<String> hosts, String path) {
  static final String FILE = "file";
  static final String POSTGRES = "postgres";
  static final String MYSQL = "mysql";

  private static final String SQL_SERVER = "sqlserver";
  private static final Pattern SHAPE =
      Pattern.compile("([^/]*?)(?::(?://([^/]*))?)?(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern JDBC =
      Pattern.compile(
          "jdbc:([\\w-]+)(?::\\w+)?://(?:[^/?;]*@)?([^/?;]+)(/[^?;]*)?.*", Pattern.DOTALL);
  private static final Pattern DATABASE_PROPERTY =
      Pattern.compile("(?i);database(?:Name)?=([^;]+)");
  private static final Pattern DUCKDB_FILE =
      Pattern.compile("jdbc:duckdb:((?:/[^/?;]+)*/([^/?;.]+)[^/?;]*)(?:[?;].*)?");
  private static final Pattern LOOPBACK = Pattern.compile("^(127\\.0\\.0\\.1|\\[::1])(?=:|$)");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "postgresql", POSTGRES, "mariadb", MYSQL, "mssql", SQL_SERVER, "s3a", "s3", "s3n", "s3");
  private static final Map<String, Integer> PORTS =
      Map.of(POSTGRES, 5432, MYSQL, 3306, SQL_SERVER, 1433);

  /** Reads a namespace, or a namespace, a slash and the start of a name. */
  static DatasetLocation parse(String text) {
    Matcher parts = SHAPE.matcher(text);
    if (!parts.matches()) {
      throw new IllegalStateException("Every text has this shape");
    }
    String written = parts.group(1).toLowerCase(Locale.ROOT);
    String scheme = written.isEmpty() ? FILE : SYNONYMS.getOrDefault(written, written);
    return new DatasetLocation(
        scheme,
        Stream.of(requireNonNullElse(parts.group(2), "").split(",", -1))
            .map(it -> host(scheme, it))
            .collect(toSet()),
        Stream.of(requireNonNullElse(parts.group(3), "").split("/", -1))
            .filter(it -> !it.isEmpty() && !it.equals("."))
            .collect(joining("/")));
  }

  static DatasetLocation of(Dataset dataset) {
    String name = dataset.name();
    return parse(
        dataset.namespace().equals(FILE) && name.startsWith("file:")
            ? name
            : dataset.namespace() + "/" + name);
  }

  static DatasetLocation of(FileLocation files) {
    return parse(FileLocation.isS3(files.path()) ? files.path() : "file/" + files.path());
  }

  /** Empty for a URL that names neither a server nor a DuckDB file by its whole path. */
  static Optional<DatasetLocation> ofJdbc(String url) {
    Matcher file = DUCKDB_FILE.matcher(url);
    if (file.matches()) {
      // DuckDB names a database after its file.
      return Optional.of(parse("duckdb://" + file.group(1) + "/" + file.group(2)));
    }
    Matcher parts = JDBC.matcher(url);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Matcher property = DATABASE_PROPERTY.matcher(url);
    // What follows the first part of the path, as Trino's schema does, is only a default.
    String database =
        property.find()
            ? "/" + property.group(1)
            : requireNonNullElse(parts.group(3), "").replaceFirst("(?<=.)/.*", "");
    return Optional.of(
        parse(
            parts.group(1)
                + "://"
                + parts.group(2)
                + URLDecoder.decode(database.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8)));
  }

  /** The rest of a dataset's name, if it lies here. A table's parts end at a dot too. */
  Optional<String> below(DatasetLocation dataset, boolean ofTables) {
    if (!scheme.equals(dataset.scheme) || Collections.disjoint(hosts, dataset.hosts)) {
      return Optional.empty();
    }
    if (path.isEmpty() || path.equals(dataset.path)) {
      return Optional.of(dataset.path.substring(path.length()));
    }
    return dataset.path.startsWith(path + "/") || (ofTables && dataset.path.startsWith(path + "."))
        ? Optional.of(dataset.path.substring(path.length() + 1))
        : Optional.empty();
  }

  private static String host(String scheme, String written) {
    String host = LOOPBACK.matcher(written.toLowerCase(Locale.ROOT)).replaceFirst("localhost");
    if (scheme.equals(FILE) && host.equals("localhost")) {
      return "";
    }
    return PORTS.containsKey(scheme) && !host.matches(".*:\\d+")
        ? host + ":" + PORTS.get(scheme)
        : host;
  }
}
