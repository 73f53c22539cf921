package io.plimsoll.datastores;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The JDBC drivers that are not shipped, and that {@code plimsoll driver} fetches. */
public enum KnownDriver {
  BIGQUERY("com.google.cloud:google-cloud-bigquery-jdbc:1.6.0:jar:all", "bigquery"),
  CLICKHOUSE("com.clickhouse:clickhouse-jdbc:0.11.2:jar:all", "clickhouse", "ch"),
  DATABRICKS("com.databricks:databricks-jdbc:3.4.5", "databricks"),
  REDSHIFT("com.amazon.redshift:redshift-jdbc42:2.3.0", "redshift"),
  SNOWFLAKE("net.snowflake:snowflake-jdbc:4.4.1", "snowflake"),
  SPARK("org.apache.hive:hive-jdbc:4.0.1:jar:standalone", "hive2"),
  SQLSERVER("com.microsoft.sqlserver:mssql-jdbc:13.6.2.jre11", "sqlserver"),
  TRINO("io.trino:trino-jdbc:484", "trino");

  private final String coordinates;
  private final String schemes;

  KnownDriver(String coordinates, String... schemes) {
    this.coordinates = coordinates;
    this.schemes = String.join("|", schemes);
  }

  /** Throws {@link InvalidInputException} if there is none of that name. */
  public static KnownDriver named(String name) {
    return Stream.of(values())
        .filter(it -> it.label().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    Text.quoted(name),
                    "is none of the drivers that can be fetched: "
                        + Stream.of(values()).map(KnownDriver::label).collect(joining(", "))));
  }

  static Optional<KnownDriver> forUrl(String url) {
    return Stream.of(values())
        .filter(it -> url.matches("(?s)jdbc:(" + it.schemes + "):.*"))
        .findFirst();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * The coordinates of other jars that it cannot do without, by the names that they are to have.
   */
  public Map<String, String> companions() {
    return this == CLICKHOUSE || this == SPARK
        ? Map.of(
            "slf4j-api", "org.slf4j:slf4j-api:1.7.36", "slf4j-nop", "org.slf4j:slf4j-nop:1.7.36")
        : Map.of();
  }

  /** As Maven writes them. */
  public String coordinates() {
    return coordinates;
  }
}
