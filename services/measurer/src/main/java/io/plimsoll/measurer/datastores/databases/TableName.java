package io.plimsoll.measurer.datastores.databases;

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
