package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, by its names as the database stores them.
 *
 * @param schema null to look on the account's search path
 */
public record TableName(@Nullable String schema, String table) {
  private static final Pattern QUOTED_SCHEMA =
      Pattern.compile("\"((?:[^\"]|\"\")++)\"\\.(.*)", Pattern.DOTALL);

  /** A part of a name in SQL, with the dot after it: in quotes of any engine's kind, or bare. */
  private static final Pattern SQL_PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|\\[([^]]++)]|([^.]++))(?:\\.(?!\\z)|\\z)");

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

  /** The container's name, as {@link #parse} reads it. */
  @Override
  public String toString() {
    if (schema == null) {
      return table;
    }
    boolean needsQuotes = schema.contains(".") || schema.startsWith("\"");
    return (needsQuotes ? '"' + schema.replace("\"", "\"\"") + '"' : schema) + "." + table;
  }
}
