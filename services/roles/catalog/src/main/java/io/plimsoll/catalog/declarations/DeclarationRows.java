package io.plimsoll.catalog.declarations;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.checkfile.yaml.SourcePosition;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The SQL of what has been applied, and by which source. */
public record DeclarationRows(Handle handle) {
  private static final Logger LOG = LoggerFactory.getLogger(DeclarationRows.class);

  /**
   * What last declared a check.
   *
   * @param byPattern false if its container's own entry did
   */
  public record Claim(boolean byPattern, @Nullable String source) {}

  /** One declaration, with the definition of an entry. */
  public record Row(String name, @Nullable String source, String definition) {}

  /** Makes any other apply wait until this transaction ends. */
  public void lock() {
    handle.execute("UPDATE apply_lock SET taken = taken");
  }

  public Map<String, Row> all(DeclarationKind kind) {
    Map<String, Row> rows = new TreeMap<>();
    handle
        .select("SELECT name, source, definition FROM declarations WHERE kind = ?", kind.label())
        .map((row, context) -> new Row(row.getString(1), row.getString(2), row.getString(3)))
        .forEach(row -> rows.put(row.name(), row));
    return rows;
  }

  /** By name. A check that its template has since made unreadable is left out. */
  public Map<String, Declaration> entries(DeclarationKind kind, TemplateLibrary templates) {
    Map<String, Declaration> entries = new TreeMap<>();
    for (Row row : all(kind).values()) {
      Fields fields = JsonDocuments.fields(row.definition());
      Declaration entry =
          Declaration.read(
              fields.with("checks", List.of()), templates, row.source(), SourcePosition.ELSEWHERE);
      Map<String, Positioned<CheckSpec>> checks = new LinkedHashMap<>();
      for (DocumentValue check : fields.list("checks")) {
        try {
          CheckSpec spec = templates.read(check.fields());
          checks.put(spec.name(), new Positioned<>(spec, SourcePosition.ELSEWHERE));
        } catch (InvalidInputException e) {
          LOG.warn(
              "The pattern {} needs applying again: {}", Text.quoted(row.name()), e.getMessage());
        }
      }
      entries.put(row.name(), entry.with(entry.settings(), checks));
    }
    return entries;
  }

  public void save(DeclarationKind kind, Row row) {
    handle
        .createUpdate(
            """
        INSERT INTO declarations (kind, name, source, definition) VALUES (?, ?, ?, ?)
        ON CONFLICT (kind, name) DO UPDATE SET source = excluded.source, definition = excluded.definition
        """)
        .bind(0, kind.label())
        .bind(1, row.name())
        .bind(2, row.source())
        .bind(3, row.definition())
        .execute();
  }

  public void delete(DeclarationKind kind, String name) {
    handle.execute("DELETE FROM declarations WHERE kind = ? AND name = ?", kind.label(), name);
  }

  /** Those of a container's checks, by the check's id. */
  public Map<Long, Claim> claims(long containerId) {
    return handle
        .select(
            "SELECT check_id, by_pattern, source FROM declared_checks JOIN checks c ON c.id = check_id WHERE c.container_id = ?",
            containerId)
        .map(
            (row, context) ->
                Map.entry(row.getLong(1), new Claim(row.getBoolean(2), row.getString(3))))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public void claim(long checkId, Claim claim) {
    handle
        .createUpdate(
            """
        INSERT INTO declared_checks (check_id, by_pattern, source) VALUES (?, ?, ?)
        ON CONFLICT (check_id) DO UPDATE SET by_pattern = excluded.by_pattern, source = excluded.source
        """)
        .bind(0, checkId)
        .bind(1, claim.byPattern())
        .bind(2, claim.source())
        .execute();
  }

  public void release(long checkId) {
    handle.execute("DELETE FROM declared_checks WHERE check_id = ?", checkId);
  }

  public List<ContainerName> containersWithChecksOf(String source) {
    return handle
        .select(
            """
            SELECT DISTINCT k.datastore, k.name FROM declared_checks d
            JOIN checks c ON c.id = d.check_id JOIN containers k ON k.id = c.container_id WHERE d.source = ?
            """,
            source)
        .map((row, context) -> new ContainerName(row.getString(1), row.getString(2)))
        .list();
  }
}
