package io.plimsoll.measurer.datastores.databases;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.Text;
import io.plimsoll.measurer.datastores.Names;
import io.plimsoll.measurer.datastores.UnreadableException;
import java.sql.SQLException;
import java.util.List;

/** Turns a container's name into the table that it means. */
final class Tables {
  private Tables() {}

  static Catalog.Table find(Transaction session, Catalog catalog, String container)
      throws SQLException {
    TableName wanted = TableName.parse(container);
    List<Catalog.Table> matches =
        catalog.candidates(session, wanted).stream()
            .filter(candidate -> candidate.name().table().equalsIgnoreCase(wanted.table()))
            .toList();
    if (wanted.schema() != null) {
      matches =
          Names.closest(wanted.schema(), matches, match -> requireNonNull(match.name().schema()));
    }
    matches = Names.closest(wanted.table(), matches, match -> match.name().table());
    if (matches.isEmpty()) {
      throw missing(wanted, container);
    }
    if (matches.size() > 1) {
      throw new UnreadableException(
          Names.ambiguous(
              container, matches.stream().map(match -> match.name().toString()).toList()));
    }
    return matches.get(0);
  }

  private static UnreadableException missing(TableName wanted, String container) {
    String where = wanted.schema() == null ? " on the account's search path" : "";
    String how = wanted.table().startsWith("\"") ? ", with no quotes around the table" : "";
    return new UnreadableException(
        "There is no table or view %s%s. Check the name, which is written schema.table%s."
            .formatted(Text.quoted(container), where, how));
  }
}
