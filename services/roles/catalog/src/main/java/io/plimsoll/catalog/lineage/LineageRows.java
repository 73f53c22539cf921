package io.plimsoll.catalog.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.LineageWalk;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.Dataset;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.messages.UnmappedRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.EmptyHandling;

/** The SQL of edges, and of the runs whose outputs map to no datastore. */
public record LineageRows(Handle handle) {
  private static final int BATCH = 500;

  /** Which way to follow the edges. */
  enum Direction {
    UPSTREAM("SELECT DISTINCT input FROM lineage_edges WHERE output IN (<from>)"),
    DOWNSTREAM("SELECT DISTINCT output FROM lineage_edges WHERE input IN (<from>)");

    private final String query;

    Direction(String query) {
      this.query = query;
    }
  }

  public void save(LineageEdges edges) {
    String output = edges.output().toString();
    handle.execute("DELETE FROM lineage_edges WHERE output = ? AND job = ?", output, edges.job());
    for (ContainerName input : edges.inputs()) {
      handle.execute(
          "INSERT INTO lineage_edges (output, job, input, seen_at) VALUES (?, ?, ?, ?)",
          output,
          edges.job(),
          input.toString(),
          edges.seenAt().toEpochMilli());
    }
  }

  /** The names of a lookup that an edge has at either end. */
  List<ContainerName> linked(NameLookup lookup) {
    List<String> names = lookup.names().stream().map(it -> lookup.datastore() + "/" + it).toList();
    return handle
        .createQuery(
            "SELECT output FROM lineage_edges WHERE output IN (<names>) UNION SELECT input FROM lineage_edges WHERE input IN (<names>)")
        .bindList(EmptyHandling.NULL_KEYWORD, "names", names)
        .map((row, context) -> ContainerName.parse("container", row.getString(1)))
        .list();
  }

  /** Moves a name's edges to another, in place of the same jobs'. An edge between the two goes. */
  public void rename(ContainerName from, ContainerName to) {
    String name = to.toString();
    handle.execute(
        "DELETE FROM lineage_edges WHERE output = ? AND job IN (SELECT job FROM lineage_edges WHERE output = ?)",
        name,
        from.toString());
    handle.execute("UPDATE lineage_edges SET output = ? WHERE output = ?", name, from.toString());
    handle.execute("UPDATE lineage_edges SET input = ? WHERE input = ?", name, from.toString());
    handle.execute("DELETE FROM lineage_edges WHERE output = ? AND input = output", name);
  }

  /** The jobs that read or write a container, once for each output, without their inputs. */
  List<LineageEdges> jobsTouching(ContainerName container) {
    return handle
        .createQuery(
            "SELECT output, job, max(seen_at) FROM lineage_edges WHERE output = :name OR input = :name GROUP BY output, job")
        .bind("name", container.toString())
        .map(
            (row, context) ->
                new LineageEdges(
                    ContainerName.parse("output", row.getString(1)),
                    row.getString(2),
                    List.of(),
                    Instant.ofEpochMilli(row.getLong(3))))
        .list();
  }

  List<ContainerName> inputsOf(ContainerName output, String job) {
    return handle
        .select(
            "SELECT DISTINCT input FROM lineage_edges WHERE output = ? AND job = ? ORDER BY input",
            output.toString(),
            job)
        .map((row, context) -> ContainerName.parse("input", row.getString(1)))
        .list();
  }

  public List<String> jobsWriting(ContainerName output) {
    return handle
        .select("SELECT DISTINCT job FROM lineage_edges WHERE output = ?", output.toString())
        .mapTo(String.class)
        .list();
  }

  /** Counts a run once, whether its event is sent again or its record delivered again. */
  public void count(UnmappedRun run) {
    for (Dataset output : run.outputs()) {
      handle
          .createUpdate(
              """
          INSERT INTO unmapped_outputs AS known (digest, namespace, name, job, events, last_run_id, first_seen_at, last_seen_at)
          VALUES (:digest, :namespace, :name, :job, 1, :run, :at, :at)
          ON CONFLICT (digest) DO UPDATE
          SET events = known.events + 1, last_run_id = :run, last_seen_at = :at
          WHERE known.last_run_id <> :run AND known.last_seen_at <= :at
          """)
          .bind(
              "digest",
              UUID.nameUUIDFromBytes(
                      Keys.of(output.namespace(), output.name(), run.job()).getBytes(UTF_8))
                  .toString())
          .bind("namespace", output.namespace())
          .bind("name", output.name())
          .bind("job", run.job())
          .bind("run", run.runId())
          .bind("at", run.seenAt().toEpochMilli())
          .execute();
    }
  }

  /** The containers one edge away from any of these, in name order. */
  List<ContainerName> next(List<ContainerName> from, Direction direction) {
    Set<String> found = new TreeSet<>();
    for (List<ContainerName> batch : batches(from)) {
      handle
          .createQuery(direction.query)
          .bindList("from", batch.stream().map(ContainerName::toString).toList())
          .mapTo(String.class)
          .forEach(found::add);
    }
    return found.stream().map(it -> ContainerName.parse("container", it)).toList();
  }

  /**
   * A walk upstream from any of these containers. Its edges are read here, a level at a time, up to
   * {@code depth} levels.
   */
  LineageWalk upstreamOf(List<ContainerName> starts, int depth) {
    Map<ContainerName, List<ContainerName>> inputs = new HashMap<>();
    Set<ContainerName> seen = new HashSet<>(starts);
    int most = seen.size() + LineageWalk.MAX_VISITED;
    List<ContainerName> level = starts.stream().distinct().toList();
    for (int distance = 0; distance < depth && !level.isEmpty() && seen.size() < most; distance++) {
      List<ContainerName> found = new ArrayList<>();
      for (List<ContainerName> batch : batches(level)) {
        handle
            .createQuery(
                "SELECT DISTINCT output, input FROM lineage_edges WHERE output IN (<from>) ORDER BY output, input")
            .bindList("from", batch.stream().map(ContainerName::toString).toList())
            .map(
                (row, context) ->
                    Map.entry(
                        ContainerName.parse("output", row.getString(1)),
                        ContainerName.parse("input", row.getString(2))))
            .forEach(
                edge -> {
                  inputs
                      .computeIfAbsent(edge.getKey(), it -> new ArrayList<>())
                      .add(edge.getValue());
                  if (seen.add(edge.getValue())) {
                    found.add(edge.getValue());
                  }
                });
      }
      level = found;
    }
    return new LineageWalk(it -> inputs.getOrDefault(it, List.of()));
  }

  /** In parts that one statement can take. */
  static List<List<ContainerName>> batches(List<ContainerName> names) {
    return IntStream.iterate(0, start -> start < names.size(), start -> start + BATCH)
        .mapToObj(start -> names.subList(start, Math.min(names.size(), start + BATCH)))
        .toList();
  }

  /** How each of these containers stands, in their order. */
  List<RelatedContainer> relatives(List<ContainerName> names, int distance) {
    Map<ContainerName, RelatedContainer> known = new HashMap<>();
    if (!names.isEmpty()) {
      handle
          .createQuery(
              """
              SELECT c.datastore, c.name, c.id, c.inaccessible_reason IS NOT NULL,
                EXISTS (SELECT 1 FROM checks k JOIN latest_results r ON r.check_id = k.id
                        WHERE k.container_id = c.id AND k.status = 'Active' AND r.outcome = 'error'),
                a.id
              FROM containers c
              LEFT JOIN anomalies a ON a.container_id = c.id AND a.status IN ('Active', 'Acknowledged')
              WHERE c.datastore IN (<datastores>) AND c.name IN (<names>)
              ORDER BY a.last_seen_at, a.id
              """)
          .bindList("datastores", names.stream().map(ContainerName::datastore).distinct().toList())
          .bindList("names", names.stream().map(ContainerName::name).toList())
          .map(
              (row, context) ->
                  new RelatedContainer(
                      row.getString(1),
                      row.getString(2),
                      row.getLong(3),
                      distance,
                      row.getBoolean(4),
                      row.getBoolean(5),
                      row.getObject(6) == null ? List.of() : List.of(row.getLong(6))))
          .forEach(it -> known.merge(it.name(), it, RelatedContainer::withAnomaliesOf));
    }
    return names.stream()
        .map(
            name ->
                known.getOrDefault(
                    name,
                    new RelatedContainer(
                        name.datastore(), name.name(), null, distance, false, false, List.of())))
        .toList();
  }

  /** The latest first. A stored row without a name is of a job that had no output. */
  Page<UnmappedOutput> unmapped(Page.Request request) {
    return new PagedQuery("SELECT * FROM unmapped_outputs")
        .having("name <> ''")
        .page(
            handle,
            "last_seen_at DESC, namespace, name, job",
            request,
            (row, context) ->
                new UnmappedOutput(
                    row.getString("namespace"),
                    row.getString("name"),
                    row.getString("job"),
                    row.getLong("events"),
                    row.getString("last_run_id"),
                    Instant.ofEpochMilli(row.getLong("first_seen_at")),
                    Instant.ofEpochMilli(row.getLong("last_seen_at"))));
  }
}
