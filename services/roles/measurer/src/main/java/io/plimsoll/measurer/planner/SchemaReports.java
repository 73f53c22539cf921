package io.plimsoll.measurer.planner;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.commands.BackfillRequest;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.DryRun;
import io.plimsoll.core.commands.RebaselineRequest;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.schema.RequiredColumns;
import io.plimsoll.core.schema.SchemaBaseline;
import io.plimsoll.core.schema.SchemaReport;
import io.plimsoll.core.schema.SchemaVersion;
import io.plimsoll.core.schema.TableSchema;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps each container's schema, and turns each reading of it into a report for each check. */
final class SchemaReports {
  static final StoreDefinition<StoredSchema> SCHEMAS =
      new StoreDefinition<>("schemas", StoredSchema.CODEC);

  private final TaskContext task;
  private final Topic<CommandReply> replies;
  private final TableReports tables;
  private final TypedStore<StoredSchema> schemas;

  SchemaReports(TaskContext task, Topic<CommandReply> replies, TableReports tables) {
    this.task = task;
    this.replies = replies;
    this.tables = tables;
    this.schemas = task.store(SCHEMAS);
  }

  /** The checks for which a command reads the schema. */
  static List<Check> checksOf(ReadingPlan plan) {
    if (plan.datastore() == DatastoreKind.PUSH) {
      return List.of();
    }
    Command command = plan.command();
    boolean forAll =
        command instanceof RebaselineRequest
            || (command instanceof BackfillRequest && plan.table() != null);
    boolean isQueried = !plan.settings().comesFromLoads(Series.ROW_COUNT, plan.datastore());
    return (forAll ? plan.monitor().checks() : command.checksOf(plan.monitor()))
        .stream().filter(it -> it.isSchema() || (it.isAuto() && isQueried)).toList();
  }

  /**
   * Takes a reading in, once for all the commands that share it, and gives what to add to theirs.
   *
   * @param found if null, the schema is taken to be as it was
   * @param others adds what else was found
   */
  UnaryOperator<Reading> take(
      ReadingPlan plan, Reading read, @Nullable TableSchema found, UnaryOperator<Reading> others) {
    List<Check> checks = checksOf(plan);
    if (checks.isEmpty() || read.error() != null) {
      return others;
    }
    StoredSchema known = schemas.get(plan.command().container().toString()).orElse(null);
    SchemaVersion latest = known == null ? null : known.latest();
    if (found != null) {
      latest =
          latest == null
              ? SchemaVersion.first(found, read.takenAt())
              : latest.after(found, read.takenAt());
    }
    List<SchemaReport> reports =
        latest == null ? List.of() : step(plan, checks, known, latest, read.takenAt());
    if (!judges(plan.command())) {
      return others;
    }
    return reading -> {
      Reading with = others.apply(reading);
      for (Check check : checks) {
        with = addedTo(with, check, reports, read.gapOf(Series.SCHEMA).orElse(null));
      }
      return with;
    };
  }

  private List<SchemaReport> step(
      ReadingPlan plan,
      List<Check> checks,
      @Nullable StoredSchema known,
      SchemaVersion latest,
      Instant takenAt) {
    Command command = plan.command();
    TableSchema schema = latest.schema();
    int queryHash = Objects.hashCode(plan.settings().query());
    Map<Long, SchemaBaseline> baselines = new TreeMap<>();
    if (known != null && known.queryHash() == queryHash) {
      plan.monitor().checks().stream()
          .filter(it -> known.baselines().containsKey(it.id()))
          .forEach(it -> baselines.put(it.id(), known.baselines().get(it.id())));
    }
    boolean isFirst = baselines.isEmpty();
    // A new check starts from what the container's other check saw last.
    SchemaBaseline initial =
        SchemaBaseline.of(known == null || isFirst ? schema : known.latest().schema());
    String broken = known == null ? null : known.brokenTimeColumn();
    List<SchemaReport> reports = new ArrayList<>();
    for (Check check : checks) {
      SchemaBaseline baseline = baselines.getOrDefault(check.id(), initial);
      if (command instanceof RebaselineRequest) {
        baseline = baseline.accepting(schema);
      } else if (judges(command)) {
        SchemaBaseline.Step step = baseline.after(schema, takenAt);
        baseline = step.baseline();
        List<SchemaReport.Problem> problems = new ArrayList<>(step.problems());
        SchemaReport.Status status =
            isFirst ? SchemaReport.Status.FIRST : SchemaReport.Status.COMPARED;
        if (check.isAuto()) {
          broken = followTimeColumn(plan, broken, problems, schema);
          status = broken == null ? status : SchemaReport.Status.TIME_COLUMN_BROKEN;
        } else {
          problems.addAll(
              new RequiredColumns(check.assertion().series().arguments()).unmetBy(schema, takenAt));
        }
        reports.add(new SchemaReport(check.id(), status, schema.columns().size(), problems));
      }
      baselines.put(check.id(), baseline);
    }
    StoredSchema next = new StoredSchema(latest, baselines, queryHash, broken);
    if (!(command instanceof DryRun) && !next.equals(known)) {
      schemas.put(command.container().toString(), next);
      if (known == null || known.latest().number() != latest.number()) {
        task.publish(replies, new CommandReply.SchemaSeen(command.scan(), latest));
      }
    }
    return reports;
  }

  /**
   * Returns the time column while it is broken. Meanwhile {@code auto} may settle on another column
   * or on none, so it starts anew when its own is back.
   */
  private @Nullable String followTimeColumn(
      ReadingPlan plan,
      @Nullable String broken,
      List<SchemaReport.Problem> problems,
      TableSchema schema) {
    TablePlan table = plan.table();
    StoredTable known = table == null ? null : table.known();
    String used = known == null ? plan.settings().timeColumn() : known.state().timeColumn();
    String column = broken == null ? used : broken;
    if (problems.stream()
        .anyMatch(it -> it.kind() == SchemaReport.Kind.BROKEN && it.column().equals(column))) {
      return column;
    }
    if (broken != null
        && schema.has(broken)
        && !broken.equals(used)
        && !(plan.command() instanceof DryRun)) {
      tables.forget(plan.command().container());
    }
    return null;
  }

  /** Columns that cannot be read are an error only to the check that is about nothing else. */
  private static Reading addedTo(
      Reading reading, Check check, List<SchemaReport> reports, @Nullable Gap failure) {
    Series series = check.assertion().series();
    Optional<SchemaReport> report =
        reports.stream().filter(it -> it.checkId() == check.id()).findFirst();
    Reading with = report.map(it -> it.addedTo(reading)).orElse(reading);
    if (failure != null) {
      String reason = "Its columns could not be read. " + failure.reason();
      if (check.isSchema()) {
        return reading.with(Gap.error(series, reason));
      }
      return with.with(Gap.noData(SchemaReport.UNREAD, reason));
    }
    return report.isEmpty() && check.isSchema()
        ? reading.with(
            Gap.noData(series, "The container shows no columns yet: it has no rows or no header."))
        : with;
  }

  private static boolean judges(Command command) {
    return !(command instanceof RebaselineRequest || command instanceof BackfillRequest);
  }
}
