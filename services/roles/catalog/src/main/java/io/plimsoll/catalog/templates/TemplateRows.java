package io.plimsoll.catalog.templates;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.checkfile.definitions.BuiltInTemplates;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** Finds templates, and holds the SQL of people's own. */
public record TemplateRows(Handle handle) {
  private static final RowMapper<Template> TEMPLATE =
      (row, context) ->
          Template.from(
              row.getLong("id") + BuiltInTemplates.LAST_ID,
              JsonDocuments.fields(row.getString("definition")));

  public Optional<Template> find(long id) {
    return BuiltInTemplates.find(id)
        .or(
            () ->
                handle
                    .select("SELECT * FROM templates WHERE id = ?", rowOf(id))
                    .map(TEMPLATE)
                    .findOne());
  }

  /**
   * Holds off edits of the template until the transaction ends, so that none can miss a new check.
   */
  public Optional<Template> lock(long id) {
    return BuiltInTemplates.find(id)
        .or(
            () ->
                handle
                    .select("UPDATE templates SET name = name WHERE id = ? RETURNING *", rowOf(id))
                    .map(TEMPLATE)
                    .findOne());
  }

  public Optional<Template> find(String name) {
    return BuiltInTemplates.find(name)
        .or(
            () ->
                handle
                    .select("SELECT * FROM templates WHERE name = ?", name)
                    .map(TEMPLATE)
                    .findOne());
  }

  /** The built-in ones, then people's own, oldest first. */
  List<Template> all() {
    return Stream.concat(BuiltInTemplates.ALL.stream(), own().stream()).toList();
  }

  public List<Template> own() {
    return handle.select("SELECT * FROM templates ORDER BY id").map(TEMPLATE).list();
  }

  public TemplateLibrary library() {
    return new TemplateLibrary(own());
  }

  /** The new template's id, unless its name is taken. */
  public Optional<Long> insert(Template template) {
    return handle
        .select(
            "INSERT INTO templates (name, definition) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING id",
            template.name(),
            JsonDocuments.write(template.toFields()))
        .mapTo(Long.class)
        .findOne()
        .map(row -> row + BuiltInTemplates.LAST_ID);
  }

  public void update(Template template) {
    handle.execute(
        "UPDATE templates SET name = ?, definition = ? WHERE id = ?",
        template.name(),
        JsonDocuments.write(template.toFields()),
        rowOf(template.id()));
  }

  /** Adds it under the id that it has, or replaces the one that has that id. */
  public void put(Template template) {
    handle.execute(
        "INSERT INTO templates (id, name, definition) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name, definition = excluded.definition",
        rowOf(template.id()),
        template.name(),
        JsonDocuments.write(template.toFields()));
  }

  public void delete(long id) {
    handle.execute("DELETE FROM templates WHERE id = ?", rowOf(id));
  }

  private static long rowOf(long id) {
    return id - BuiltInTemplates.LAST_ID;
  }
}
