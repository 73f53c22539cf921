package io.plimsoll.catalog.checks;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.verdicts.ResultRows;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.rules.Rule;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of checks. Unique indexes, not a look before the write, keep two checks from conflicting.
 */
public record CheckRows(Handle handle) {
  private static final String SELECT =
      "SELECT c.*, k.datastore, k.name AS container FROM checks c JOIN containers k ON k.id = c.container_id";

  private static final Function<String, CheckSpec> DEFINITION =
      JsonDocuments.cachingReader(fields -> CheckSpec.from(fields, Rule::suggestedName));

  /**
   * Reads a row of checks, with its container's {@code datastore} and name as {@code container}.
   */
  public static final RowMapper<StoredCheck> CHECK =
      (row, context) ->
          new StoredCheck(
              row.getLong("id"),
              row.getLong("container_id"),
              new ContainerName(row.getString("datastore"), row.getString("container")),
              new Revision(row.getLong("revision")),
              DEFINITION.apply(row.getString("definition")),
              Optional.ofNullable(row.getString("learner"))
                  .map(it -> Labelled.parse("learner", it, ManagedCheckKind.class))
                  .orElse(null),
              row.getBoolean("comparison_locked"),
              Instant.ofEpochMilli(row.getLong("created_at")),
              Instant.ofEpochMilli(row.getLong("updated_at")));

  Optional<StoredCheck> find(long id) {
    return handle.select(SELECT + " WHERE c.id = ?", id).map(CHECK).findOne();
  }

  /** A container's checks, oldest first. */
  public List<StoredCheck> all(long containerId) {
    return oldestFirst(SELECT + " WHERE container_id = ?", containerId);
  }

  public List<StoredCheck> unarchived(long containerId) {
    return oldestFirst(
        SELECT + " WHERE container_id = ? AND status IN ('Active', 'Draft')", containerId);
  }

  public List<StoredCheck> madeFrom(long templateId) {
    return handle
        .select(SELECT + " WHERE template_id = ? ORDER BY container_id, c.id", templateId)
        .map(CHECK)
        .list();
  }

  /** The first few of them. */
  public List<StoredCheck> madeFrom(long templateId, int limit) {
    return handle
        .select(SELECT + " WHERE template_id = ? LIMIT ?", templateId, limit)
        .map(CHECK)
        .list();
  }

  public List<Long> unarchivedIdsMadeFrom(long templateId) {
    return handle
        .select(
            "SELECT id FROM checks WHERE template_id = ? AND status IN ('Active', 'Draft')",
            templateId)
        .mapTo(Long.class)
        .list();
  }

  public List<String> datastoresUsing(long templateId) {
    return handle
        .select(
            "SELECT DISTINCT k.datastore FROM checks c JOIN containers k ON k.id = c.container_id WHERE template_id = ? ORDER BY 1",
            templateId)
        .mapTo(String.class)
        .list();
  }

  String datastoreOf(long containerId) {
    return handle
        .select("SELECT datastore FROM containers WHERE id = ?", containerId)
        .mapTo(String.class)
        .one();
  }

  long countUnarchived(long containerId) {
    return handle
        .select(
            "SELECT count(*) FROM checks WHERE container_id = ? AND status IN ('Active', 'Draft')",
            containerId)
        .mapTo(Long.class)
        .one();
  }

  Page<StoredCheck> list(
      VisibleDatastores visible,
      @Nullable Long containerId,
      @Nullable CheckStatus status,
      Page.Request request) {
    return new PagedQuery(SELECT)
        .within("k.datastore", visible)
        .where("container_id", containerId)
        .where("status", status == null ? null : status.label())
        .page(handle, "c.id", request, CHECK);
  }

  public long insert(
      long containerId, CheckSpec spec, @Nullable ManagedCheckKind learner, CheckRevision first) {
    long id =
        write(
            """
            INSERT INTO checks (container_id, name, status, slot, definition, template_id, learner, revision, created_at, updated_at)
            VALUES (:container, :name, :status, :slot, :definition, :template, :learner, :revision, :now, :now) RETURNING id
            """,
            containerId,
            null,
            spec,
            learner,
            first);
    addRevision(id, first);
    new ResultRows(handle).start(id);
    return id;
  }

  void update(
      StoredCheck check,
      CheckSpec spec,
      @Nullable ManagedCheckKind learner,
      CheckRevision revision) {
    write(
        """
        UPDATE checks SET name = :name, status = :status, slot = :slot, definition = :definition, template_id = :template,
                          learner = :learner, revision = :revision, updated_at = :now
        WHERE id = :id RETURNING id
        """,
        check.containerId(),
        check.id(),
        spec,
        learner,
        revision);
    addRevision(check.id(), revision);
  }

  /** Frees the slot of a check that is about to be updated, so that two checks can trade theirs. */
  public void vacateSlot(long id) {
    handle.execute("UPDATE checks SET slot = NULL WHERE id = ?", id);
  }

  public void lockComparisons(List<Long> ids) {
    if (!ids.isEmpty()) {
      handle
          .createUpdate(
              "UPDATE checks SET comparison_locked = TRUE WHERE NOT comparison_locked AND id IN (<ids>)")
          .bindList("ids", ids)
          .execute();
    }
  }

  public void delete(long id) {
    handle.execute("DELETE FROM checks WHERE id = ?", id);
    new ResultRows(handle).forget(id);
  }

  Page<CheckRevision> revisions(long id, Page.Request request) {
    return new PagedQuery("SELECT * FROM check_revisions")
        .where("check_id", id)
        .page(handle, "revision", request, JsonDocuments.column(CheckRevision.class));
  }

  /** SQLite takes longer to set up a sort than to find a container's few checks. */
  private List<StoredCheck> oldestFirst(String query, long containerId) {
    return handle.select(query, containerId).map(CHECK).list().stream()
        .sorted(Comparator.comparing(StoredCheck::id))
        .toList();
  }

  private void addRevision(long id, CheckRevision revision) {
    handle.execute(
        "INSERT INTO check_revisions (check_id, revision, document) VALUES (?, ?, ?)",
        id,
        revision.revision(),
        JsonDocuments.write(revision));
  }

  private long write(
      String sql,
      long containerId,
      @Nullable Long id,
      CheckSpec spec,
      @Nullable ManagedCheckKind learner,
      CheckRevision revision) {
    // PostgreSQL answers nothing more in a transaction that has failed, and the conflict needs a
    // name.
    handle.savepoint("before_write");
    try {
      long written =
          handle
              .createQuery(sql)
              .bind("id", id)
              .bind("container", containerId)
              .bind("name", spec.name())
              .bind("status", spec.status().label())
              .bind("slot", spec.rule().slot().orElse(null))
              .bind("definition", JsonDocuments.write(spec.toFields()))
              .bind("template", spec.templateId())
              .bind("learner", learner == null ? null : learner.label())
              .bind("revision", revision.revision())
              .bind("now", revision.changedAt().toEpochMilli())
              .mapTo(Long.class)
              .one();
      handle.releaseSavepoint("before_write");
      return written;
    } catch (UnableToExecuteStatementException e) {
      handle.rollbackToSavepoint("before_write");
      throw conflict(containerId, id, spec).<RuntimeException>map(problem -> problem).orElse(e);
    }
  }

  private Optional<HttpProblem> conflict(long containerId, @Nullable Long self, CheckSpec spec) {
    List<StoredCheck> others =
        unarchived(containerId).stream()
            .filter(other -> !Objects.equals(other.id(), self))
            .toList();
    Optional<String> slot = spec.rule().slot().filter(it -> spec.status() == CheckStatus.ACTIVE);
    return others.stream()
        .filter(
            other ->
                slot.isPresent()
                    && other.spec().status() == CheckStatus.ACTIVE
                    && other.spec().rule().slot().equals(slot))
        .map(
            other ->
                conflictWith(
                    other,
                    "only one can be Active for "
                        + slot.orElseThrow()
                        + ". Edit or archive that one"))
        .findFirst()
        .or(
            () ->
                others.stream()
                    .filter(other -> other.spec().name().equals(spec.name()))
                    .map(other -> conflictWith(other, "it has the same name"))
                    .findFirst());
  }

  private static HttpProblem conflictWith(StoredCheck other, String reason) {
    return HttpProblem.conflict(
        "The existing check %s (id %d) conflicts: %s."
            .formatted(Text.quoted(other.spec().name()), other.id(), reason),
        other.id());
  }
}
