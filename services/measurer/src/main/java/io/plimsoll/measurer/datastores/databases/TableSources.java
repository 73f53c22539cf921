package io.plimsoll.measurer.datastores.databases;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import io.plimsoll.measurer.datastores.Source;
import io.plimsoll.measurer.datastores.UnreadableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** Turns a container's name into the table that it means. */
final class TableSources {
  private static final int SHOWN_CANDIDATES = 10;

  private TableSources() {}

  static Source find(Connection connection, Dialect dialect, String container) throws SQLException {
    TableName wanted = TableName.parse(container);
    List<TableName> matches =
        dialect.candidates(connection, wanted).stream()
            .filter(candidate -> candidate.table().equalsIgnoreCase(wanted.table()))
            .toList();
    if (wanted.schema() != null) {
      matches = closest(wanted.schema(), matches, TableSources::schemaOf);
    }
    matches = closest(wanted.table(), matches, TableName::table);
    if (matches.isEmpty()) {
      throw missing(wanted, container);
    }
    if (matches.size() > 1) {
      throw ambiguous(container, matches);
    }
    TableName found = matches.get(0);
    return new Source(dialect.quote(schemaOf(found)) + "." + dialect.quote(found.table()));
  }

  /** The exact matches, else those that match ignoring case. */
  private static <T> List<T> closest(String wanted, List<T> all, Function<T, String> name) {
    List<T> exact = all.stream().filter(each -> name.apply(each).equals(wanted)).toList();
    return exact.isEmpty()
        ? all.stream().filter(each -> name.apply(each).equalsIgnoreCase(wanted)).toList()
        : exact;
  }

  private static String schemaOf(TableName found) {
    return requireNonNull(found.schema());
  }

  private static UnreadableException missing(TableName wanted, String container) {
    String where = wanted.schema() == null ? " on the account's search path" : "";
    String how = wanted.table().startsWith("\"") ? ", with no quotes around the table" : "";
    return new UnreadableException(
        "There is no table or view %s%s. Check the name, which is written schema.table%s."
            .formatted(Text.quoted(container), where, how));
  }

  private static UnreadableException ambiguous(String container, List<TableName> matches) {
    String candidates =
        matches.stream()
            .map(match -> Text.quoted(match.toString()))
            .sorted()
            .limit(SHOWN_CANDIDATES)
            .collect(joining(" or "));
    return new UnreadableException(
        "%s could mean %s. Write the name in its exact case."
            .formatted(Text.quoted(container), candidates));
  }
}
