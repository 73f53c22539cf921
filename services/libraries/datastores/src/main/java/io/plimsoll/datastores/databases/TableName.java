package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, by its names as the database stores them.
 *
 * @param catalog null for the connection's own
 * @param schema null to look on the account's search path
 */
public record TableName(@Nullable String catalog, @Nullable String schema, String table) {
  private static final Pattern QUOTED_SCHEMA =
      Pattern.compile("\"((?:[^\"]|\"\")++)\"\\.(.*)", Pattern.DOTALL);

  /** A part of a name in SQL, with the dot after it: in quotes of any engine's kind, or bare. */
  private static final Pattern SQL_PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|\\[([^]]++)]|([^.]++))(?:\\.(?!\\z)|\\z)");

  public TableName(@Nullable String schema, String table) {
    this(null, schema, table);
  }

  /** The parts of a name as SQL writes it, without their quotes. Empty if a part is missing. */
  public static List<String> sqlParts(String name) {
    List<MatchResult> parts = SQL_PART.matcher(name).results().toList();
    return parts.isEmpty() || parts.get(parts.size() - 1).end() < name.length()
        ? List.of()
        : parts.stream().map(TableName::unquoted).toList();
  }

  private static String unquoted(MatchResult part) {
    if (part.group(1) != null) {
      return part.group(1).replace("\"\"", "\"");
    }
    return part.group(2) != null
        ? part.group(2).replace("``", "`")
        : requireNonNullElse(part.group(3), part.group(4));
  }

  /** Reads a container's name. The first dot ends the schema, unless that is in double quotes. */
  public static TableName parse(String container) {
    Matcher quoted = QUOTED_SCHEMA.matcher(container);
    if (quoted.matches()) {
      return new TableName(quoted.group(1).replace("\"\"", "\""), quoted.group(2));
    }
    int dot = container.indexOf('.');
    return dot < 0
        ? new TableName(null, container)
        : new TableName(container.substring(0, dot), container.substring(dot + 1));
  }

  /** The parts that it has, each quoted by a function, with dots between them. */
  public String joined(UnaryOperator<String> quote) {
    return Stream.of(catalog, schema, table)
        .filter(Objects::nonNull)
        .map(quote)
        .collect(Collectors.joining("."));
  }

  /**
   * The container's name, as {@link #parse} reads it, or with a catalog as {@link #sqlParts} does.
   */
  @Override
  public String toString() {
    if (catalog != null) {
      return joined(part -> part.matches("[^.\"`\\[]+") ? part : quoted(part));
    }
    if (schema == null) {
      return table;
    }
    return (schema.contains(".") || schema.startsWith("\"") ? quoted(schema) : schema)
        + "."
        + table;
  }

  /** A part of a name in standard SQL's double quotes. */
  public static String quoted(String part) {
    return '"' + part.replace("\"", "\"\"") + '"';
  }
}
