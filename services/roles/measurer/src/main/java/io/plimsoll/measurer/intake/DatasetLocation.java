package io.plimsoll.measurer.intake;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.wire.messages.Dataset;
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
  private static final Pattern LOOPBACK = Pattern.compile("^(127\\.0\\.0\\.1|\\[::1])(?=:|$)");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "postgresql",
          POSTGRES,
          "mariadb",
          MYSQL,
          "mssql",
          SQL_SERVER,
          "s3a",
          "s3",
          "s3n",
          "s3",
          "ch",
          "clickhouse",
          "hive2",
          "hive");
  private static final Map<String, Integer> PORTS =
      Map.of(
          POSTGRES,
          5432,
          MYSQL,
          3306,
          SQL_SERVER,
          1433,
          "redshift",
          5439,
          "databricks",
          443,
          "hive",
          10_000);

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
