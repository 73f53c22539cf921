package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The SQL of quiet periods. */
public record QuietPeriodRows(Handle handle) {
  public List<QuietPeriodSpec> all() {
    return handle
        .select("SELECT id, definition FROM quiet_periods ORDER BY id")
        .map(
            (row, context) ->
                QuietPeriodSpec.from(row.getLong(1), JsonDocuments.fields(row.getString(2))))
        .list();
  }

  /** Adds it, or replaces the one of the same name. */
  public void save(QuietPeriodSpec spec) {
    handle.execute(
        "INSERT INTO quiet_periods (name, definition) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET definition = excluded.definition",
        spec.name(),
        JsonDocuments.write(spec.toFields()));
  }

  public void delete(long id) {
    handle.execute("DELETE FROM quiet_periods WHERE id = ?", id);
  }
}
