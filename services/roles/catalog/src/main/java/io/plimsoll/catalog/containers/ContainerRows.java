package io.plimsoll.catalog.containers;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerMetadata;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.wire.mappings.MonitorMapping;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The SQL of containers. */
public record ContainerRows(Handle handle) {
  private static final String SELECT =
      """
      SELECT id, datastore, name, settings, kind, inaccessible_reason, reported,
        (SELECT max(ends_at) FROM snoozes s WHERE s.datastore = containers.datastore AND s.container IN ('', containers.name)) AS snoozed_until,
        (SELECT containers.summary FROM checks
         WHERE checks.container_id = containers.id AND slot = 'auto' AND status = 'Active') AS summary
      FROM containers
      """;

  private static final Function<String, ContainerSettings> SETTINGS =
      JsonDocuments.cachingReader(ContainerSettings::from);

  private static final RowMapper<StoredContainer> CONTAINER =
      (row, context) ->
          new StoredContainer(
              row.getLong("id"),
              new ContainerName(row.getString("datastore"), row.getString("name")),
              SETTINGS.apply(row.getString("settings")),
              Optional.ofNullable(row.getString("kind"))
                  .map(kind -> Labelled.parse("kind", kind, ContainerDescription.Kind.class))
                  .orElse(null),
              row.getString("inaccessible_reason"),
              row.getString("summary"),
              Optional.ofNullable(row.getString("reported"))
                  .map(it -> ContainerMetadata.from(JsonDocuments.fields(it)))
                  .orElse(ContainerMetadata.NONE),
              Database.instantOrNull(row, "snoozed_until"));

  public Optional<StoredContainer> find(long id) {
    return handle.select(SELECT + " WHERE id = ?", id).map(CONTAINER).findOne();
  }

  public Optional<StoredContainer> find(ContainerName name) {
    return handle
        .select(SELECT + " WHERE datastore = ? AND name = ?", name.datastore(), name.name())
        .map(CONTAINER)
        .findOne();
  }

  public Optional<Long> idOf(ContainerName name) {
    return handle
        .select(
            "SELECT id FROM containers WHERE datastore = ? AND name = ?",
            name.datastore(),
            name.name())
        .mapTo(Long.class)
        .findOne();
  }

  /**
   * Makes every other change to the container, or to its checks, wait until this transaction ends.
   */
  public Optional<StoredContainer> lock(long id) {
    handle.execute("UPDATE containers SET revision = revision WHERE id = ?", id);
    return find(id);
  }

  public Optional<StoredContainer> lock(ContainerName name) {
    handle.execute(
        "UPDATE containers SET revision = revision WHERE datastore = ? AND name = ?",
        name.datastore(),
        name.name());
    return find(name);
  }

  public Optional<Monitor> monitor(ContainerName name) {
    return handle
        .select(
            "SELECT monitor FROM containers WHERE datastore = ? AND name = ?",
            name.datastore(),
            name.name())
        .map((row, context) -> MonitorMapping.CODEC.decode(row.getBytes(1)))
        .findOne();
  }

  public List<Monitor> monitors(String datastore) {
    return handle
        .select("SELECT monitor FROM containers WHERE datastore = ? ORDER BY name", datastore)
        .map((row, context) -> MonitorMapping.CODEC.decode(row.getBytes(1)))
        .list();
  }

  public List<StoredContainer> all() {
    return handle.select(SELECT + " ORDER BY datastore, name").map(CONTAINER).list();
  }

  /** Those that were registered after the container with this id, oldest first. */
  public List<StoredContainer> after(long id) {
    return handle.select(SELECT + " WHERE id > ? ORDER BY id", id).map(CONTAINER).list();
  }

  /** Every container's id, by its name. */
  public Map<ContainerName, Long> ids() {
    return handle
        .select("SELECT datastore, name, id FROM containers ORDER BY datastore, name")
        .map(
            (row, context) ->
                Map.entry(new ContainerName(row.getString(1), row.getString(2)), row.getLong(3)))
        .collect(
            toMap(
                Map.Entry::getKey,
                Map.Entry::getValue,
                (first, second) -> first,
                LinkedHashMap::new));
  }

  public List<StoredContainer> inaccessible(String datastore) {
    return handle
        .select(SELECT + " WHERE datastore = ? AND inaccessible_reason IS NOT NULL", datastore)
        .map(CONTAINER)
        .list();
  }

  Page<StoredContainer> inaccessible(VisibleDatastores visible, Page.Request request) {
    return new PagedQuery(SELECT)
        .within("datastore", visible)
        .having("inaccessible_reason IS NOT NULL")
        .page(handle, "datastore, name", request, CONTAINER);
  }

  Page<StoredContainer> list(
      VisibleDatastores visible,
      @Nullable String datastore,
      @Nullable String name,
      Page.Request request) {
    return new PagedQuery(SELECT)
        .within("datastore", visible)
        .where("datastore", datastore)
        .where("name", name)
        .page(handle, "datastore, name", request, CONTAINER);
  }

  /** Whether the container was new. */
  public boolean insertIfAbsent(ContainerName name, ContainerSettings settings) {
    return handle.execute(
            "INSERT INTO containers (datastore, name, settings) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            name.datastore(),
            name.name(),
            JsonDocuments.write(settings.toFields()))
        > 0;
  }

  public void update(long id, ContainerSettings settings) {
    handle.execute(
        "UPDATE containers SET settings = ? WHERE id = ?",
        JsonDocuments.write(settings.toFields()),
        id);
  }

  public void setReported(long id, ContainerMetadata reported) {
    handle.execute(
        "UPDATE containers SET reported = ? WHERE id = ?",
        JsonDocuments.write(reported.toFields()),
        id);
  }

  /** Those that a sync did not list, other than computed and Inaccessible ones. */
  public List<StoredContainer> unlisted(String datastore, long syncId) {
    return handle
        .select(
            SELECT
                + " WHERE datastore = ? AND coalesce(listed_by, 0) < ? AND inaccessible_reason IS NULL ORDER BY name",
            datastore,
            syncId)
        .map(CONTAINER)
        .filter(
            it -> it.settings().query() == null && it.settings().count() != CountSource.REPORTED)
        .list();
  }

  /**
   * What has been published under a container's name.
   *
   * @param deletion when one of that name was last deleted
   * @param settings those in its last monitor, if it has had one
   */
  record Published(Revision last, Revision deletion, Optional<ContainerSettings> settings) {
    /** From the clock, so that a catalog restored from a backup still outranks what Kafka holds. */
    Revision nextRevision(Clock clock) {
      return new Revision(Math.max(Math.max(last.number(), deletion.number()) + 1, clock.millis()));
    }
  }

  Published published(long id) {
    return handle
        .select(
            "SELECT c.revision, coalesce(d.revision, 0), c.monitor FROM containers c LEFT JOIN deleted_containers d ON d.datastore = c.datastore AND d.name = c.name WHERE c.id = ?",
            id)
        .map(
            (row, context) ->
                new Published(
                    new Revision(row.getLong(1)),
                    new Revision(row.getLong(2)),
                    Optional.ofNullable(row.getBytes(3))
                        .map(it -> MonitorMapping.CODEC.decode(it).settings())))
        .one();
  }

  void saveMonitor(long id, Revision revision, byte[] monitor) {
    handle.execute(
        "UPDATE containers SET revision = ?, monitor = ? WHERE id = ?",
        revision.number(),
        monitor,
        id);
  }
}
