package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.UnreadableException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a container's name into the table that it means. */
final class TableResolver {
  /** For more names, it is cheaper to list the tables once than to search for each. */
  private static final int MOST_SEARCHED = 20;

  private TableResolver() {}

  static TableCatalog.Table find(
      ReadOnlyTransaction session, TableCatalog catalog, String container) throws SQLException {
    List<TableCatalog.Table> matches = matches(session, catalog, container);
    if (matches.isEmpty()) {
      throw missing(container);
    }
    if (matches.size() > 1) {
      throw new UnreadableException(
          NameMatcher.ambiguous(
              container, matches.stream().map(match -> match.name().toString()).toList()));
    }
    return matches.get(0);
  }

  /** The listed name of the table that each name reads, if it reads one. */
  static Map<String, String> lookUp(
      ReadOnlyTransaction session, TableCatalog catalog, List<String> names) throws SQLException {
    Set<String> listed =
        names.size() <= MOST_SEARCHED
            ? Set.of()
            : catalog.readable(session, Datastore.MAX_DISCOVERED).stream()
                .map(table -> table.name().toString())
                .collect(toSet());
    Map<String, String> tables = new HashMap<>();
    for (String name : names) {
      if (listed.contains(name)) {
        tables.put(name, name);
        continue;
      }
      List<TableCatalog.Table> matches = matches(session, catalog, name);
      if (matches.size() == 1) {
        tables.put(name, catalog.listedName(matches.get(0)).toString());
      }
    }
    tables.values().removeIf(table -> !Datastore.isValidName(table));
    return tables;
  }

  /** A table whose own name holds quotes or dots comes before the name as SQL would read it. */
  private static List<TableCatalog.Table> matches(
      ReadOnlyTransaction session, TableCatalog catalog, String container) throws SQLException {
    TableName literal = TableName.parse(container);
    List<TableCatalog.Table> matches = matches(session, catalog, literal);
    if (!matches.isEmpty()) {
      return matches;
    }
    TableName inSql = readAsSql(session, catalog, container);
    return inSql == null || inSql.equals(literal) ? matches : matches(session, catalog, inSql);
  }

  private static List<TableCatalog.Table> matches(
      ReadOnlyTransaction session, TableCatalog catalog, TableName wanted) throws SQLException {
    List<TableCatalog.Table> matches =
        catalog.candidates(session, wanted).stream()
            .filter(candidate -> candidate.name().table().equalsIgnoreCase(wanted.table()))
            .toList();
    if (wanted.catalog() != null) {
      matches =
          NameMatcher.closest(
              wanted.catalog(), matches, match -> requireNonNull(match.name().catalog()));
    }
    if (wanted.schema() != null) {
      matches =
          NameMatcher.closest(
              wanted.schema(), matches, match -> requireNonNull(match.name().schema()));
    }
    return NameMatcher.closest(wanted.table(), matches, match -> match.name().table());
  }

  /** Null if it is no name in SQL, or names another catalog that is out of reach. */
  private static @Nullable TableName readAsSql(
      ReadOnlyTransaction session, TableCatalog catalog, String container) throws SQLException {
    List<String> parts = TableName.sqlParts(container);
    if (parts.size() == 3
        && !session.withConnection(it -> parts.get(0).equalsIgnoreCase(it.getCatalog()))) {
      return catalog.spansCatalogs()
          ? new TableName(parts.get(0), parts.get(1), parts.get(2))
          : null;
    }
    return switch (parts.size()) {
      case 1 -> new TableName(null, parts.get(0));
      case 2 -> new TableName(parts.get(0), parts.get(1));
      case 3 -> new TableName(parts.get(1), parts.get(2));
      default -> null;
    };
  }

  private static UnreadableException missing(String container) {
    String where =
        TableName.parse(container).schema() == null ? " on the account's search path" : "";
    return new UnreadableException(
        "There is no table or view %s%s. Check the name, which is written schema.table."
            .formatted(Text.quoted(container), where));
  }
}
