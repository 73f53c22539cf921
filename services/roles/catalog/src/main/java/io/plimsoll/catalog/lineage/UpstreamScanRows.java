package io.plimsoll.catalog.lineage;

import io.plimsoll.core.containers.ContainerName;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * The SQL of upstream scans.
 *
 * @param cutoff a container whose last such scan was asked for after this gets no other
 */
record UpstreamScanRows(Handle handle, Instant cutoff) {
  /**
   * The ids of the Active checks with no reading since a time, for those of the containers that may
   * be scanned. An Inaccessible one is tried again anyway.
   */
  Map<ContainerName, Set<Long>> unreadChecks(List<ContainerName> containers, Instant since) {
    Map<ContainerName, Set<Long>> unread = new HashMap<>();
    for (List<ContainerName> batch : LineageRows.batches(containers)) {
      handle
          .createQuery(
              """
              SELECT c.datastore, c.name, k.id
              FROM containers c
              JOIN checks k ON k.container_id = c.id AND k.status = 'Active'
              LEFT JOIN latest_results r ON r.check_id = k.id
              LEFT JOIN upstream_scans s ON s.container_id = c.id
              WHERE c.datastore IN (<datastores>) AND c.name IN (<names>)
                AND c.inaccessible_reason IS NULL
                AND COALESCE(r.measured_at, 0) < :since AND COALESCE(s.requested_at, 0) <= :cutoff
              """)
          .bindList("datastores", batch.stream().map(ContainerName::datastore).distinct().toList())
          .bindList("names", batch.stream().map(ContainerName::name).toList())
          .bind("since", since.toEpochMilli())
          .bind("cutoff", cutoff.toEpochMilli())
          .map(
              (row, context) ->
                  Map.entry(new ContainerName(row.getString(1), row.getString(2)), row.getLong(3)))
          .forEach(
              it -> unread.computeIfAbsent(it.getKey(), key -> new HashSet<>()).add(it.getValue()));
    }
    return unread;
  }

  /** Whether the scan is this transaction's to ask for. Of two at once, only one is told so. */
  boolean claim(ContainerName container, Instant now) {
    return handle.execute(
            """
            INSERT INTO upstream_scans (container_id, requested_at)
            SELECT id, ? FROM containers WHERE datastore = ? AND name = ?
            ON CONFLICT (container_id) DO UPDATE SET requested_at = excluded.requested_at
            WHERE upstream_scans.requested_at <= ?
            """,
            now.toEpochMilli(),
            container.datastore(),
            container.name(),
            cutoff.toEpochMilli())
        > 0;
  }
}
