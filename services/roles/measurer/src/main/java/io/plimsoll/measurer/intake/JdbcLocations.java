package io.plimsoll.measurer.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What OpenLineage's integrations call the database at a JDBC URL. */
final class JdbcLocations {

  private static final Pattern SERVER =
      Pattern.compile(
          "jdbc:([\\w-]+)(?::\\w+)?://(?:[^/?;]*@)?([^/?;]+)(/[^?;]*)?.*", Pattern.DOTALL);
  private static final Pattern DUCKDB_FILE =
      Pattern.compile("jdbc:duckdb:((?:/[^/?;]+)*/([^/?;.]+)[^/?;]*)(?:[?;].*)?");

  /** A cluster or a workgroup, its account, its region and its port. */
  private static final Pattern REDSHIFT =
      Pattern.compile(
          "(?i)([^.]+)\\.[^.]+\\.([^.]+)\\.redshift(?:-serverless)?\\.amazonaws\\.com(?:\\.cn)?(:\\d+)?");

  private JdbcLocations() {}

  /** None for a URL that names neither a server nor a DuckDB file by its whole path. */
  static List<DatasetLocation> of(String url) {
    return namesOf(url).stream().map(DatasetLocation::parse).toList();
  }

  private static List<String> namesOf(String url) {
    Matcher file = DUCKDB_FILE.matcher(url);
    if (file.matches()) {
      // DuckDB names a database after its file.
      return List.of("duckdb://" + file.group(1) + "/" + file.group(2));
    }
    if (url.startsWith("jdbc:bigquery:")) {
      return parameter(url, "ProjectId").map(project -> "bigquery/" + project).stream().toList();
    }
    Matcher parts = SERVER.matcher(url);
    if (!parts.matches()) {
      return List.of();
    }
    String scheme = parts.group(1);
    String host = parts.group(2);
    // What follows the first part of the path, as Trino's schema does, is only a default.
    String inPath =
        decoded(requireNonNullElse(parts.group(3), "").replaceFirst("^/([^/]*).*", "$1"));
    String database = parameter(url, "database|databaseName").orElse(inPath);
    String plain = "%s://%s/%s".formatted(scheme, host, database);
    Matcher redshift = REDSHIFT.matcher(host);
    if (redshift.matches()) {
      String cluster =
          redshift.group(1) + "." + redshift.group(2) + requireNonNullElse(redshift.group(3), "");
      return List.of(
          plain, "redshift://" + host + "/" + database, "redshift://" + cluster + "/" + database);
    }
    return switch (scheme) {
      case "snowflake" -> {
        String account =
            host.replaceFirst("(?i)(\\.privatelink)?\\.snowflakecomputing\\.(com|cn)(:\\d+)?$", "");
        // A locator's host leaves out the cloud if that is AWS, and the region too if it is the
        // first.
        String locator = account + (account.contains(".") ? ".aws" : ".us-west-2.aws");
        String db = parameter(url, "db").orElse(database);
        yield Stream.of(host, account, locator).map(it -> "snowflake://" + it + "/" + db).toList();
      }
      // In these the path is a default schema, and every other schema can be read too.
      case "databricks" ->
          List.of("databricks://" + host + "/" + parameter(url, "ConnCatalog").orElse(""));
      case "hive2" -> List.of("hive://" + host);
      default -> List.of(plain);
    };
  }

  private static Optional<String> parameter(String url, String names) {
    return Pattern.compile("(?i)[?&;](?:" + names + ")=([^&;]+)")
        .matcher(url)
        .results()
        .findFirst()
        .map(it -> decoded(it.group(1)));
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
