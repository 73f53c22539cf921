package io.plimsoll.core.scans;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Almanac;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Fields;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a command judges, what must be read for that, and how much of it only the datastore can
 * tell.
 */
public record Plan(
    Command command, Monitor monitor, DatastoreKind datastore, Watch watch, Instant now) {
  public ContainerSettings settings() {
    return command instanceof Trial trial ? trial.settings() : monitor.settings();
  }

  /** The settings by which the datastore is read. */
  public ContainerSettings settingsToRead() {
    return settings().count() == CountSource.ESTIMATE && Estimates.areRuledOutBy(monitor.checks())
        ? settings().patched(Fields.of(Map.of("count", CountSource.EXACT.label())))
        : settings();
  }

  public List<Check> checks() {
    if (command.scan().trigger() == Trigger.DEADLINE) {
      return monitor.checks().stream().filter(Plan::expectsLoads).toList();
    }
    if (command.kind() == Command.Kind.REBASELINE) {
      return monitor.checks().stream().filter(check -> check.assertion().isDynamic()).toList();
    }
    if (command instanceof ScanRequest scan) {
      return monitor.checks().stream()
          .filter(check -> scan.categories().contains(check.category()))
          .toList();
    }
    if (command instanceof DryRun dryRun) {
      return List.of(dryRun.check());
    }
    return command instanceof Load load
        ? monitor.checks().stream()
            .filter(check -> settings().scanOnLoad() || expectsLoads(check))
            .filter(check -> !load.backfill() || check.assertion().series().isDated())
            .toList()
        : List.of();
  }

  /** Each series once, however many checks use it. */
  public Set<Series> series() {
    Set<Series> series = new LinkedHashSet<>();
    if (command.kind() == Command.Kind.REBASELINE) {
      return series;
    }
    checks().forEach(check -> series.add(check.assertion().series()));
    series.addAll(
        switch (command.kind()) {
          case LOAD ->
              ((Load) command).backfill() || !(settings().volume().on() || accountsForRows())
                  ? List.of()
                  : List.of(Series.ROW_COUNT);
          case CYCLE -> stillNeededToday();
          case PROFILE -> List.of(Series.ROW_COUNT);
          case TRIAL -> ((Trial) command).series();
          case BACKFILL ->
              Stream.ofNullable(settings().columnOfHistory())
                  .map(column -> DailyRows.question(column).series())
                  .toList();
          case SCAN, DRY_RUN, IMPORT, REBASELINE, SYNC, ABORT -> List.of();
        });
    return series;
  }

  /** The series to ask the datastore for. A profile always counts. */
  public Set<Series> queried() {
    Set<Series> queried = series();
    queried.removeIf(
        it -> command.kind() != Command.Kind.PROFILE && settings().comesFromLoads(it, datastore));
    return queried;
  }

  /** What the datastore is asked: each queried series once, with all that its checks need of it. */
  public Survey survey() {
    Map<Series, Question> questions = new LinkedHashMap<>();
    queried()
        .forEach(
            series ->
                questions.put(
                    series,
                    command.kind() == Command.Kind.BACKFILL
                        ? DailyRows.question(series.fields().get(0))
                        : Question.of(series)));
    for (Check check : checks()) {
      questions.computeIfPresent(
          check.assertion().series(), (series, asked) -> asked.and(Question.of(check.assertion())));
    }
    if (settingsToRead().count() == CountSource.ESTIMATE) {
      questions.computeIfPresent(
          Series.ROW_COUNT,
          (series, asked) -> new Question(series, Estimates.limitsToConfirm(checks()), false));
    }
    return new Survey(
        List.copyOf(questions.values()),
        command.businessDate(),
        command instanceof Load ? now : null);
  }

  /**
   * Whether a worker is needed. A load or scan that wants no series still finds out if the
   * container can be read.
   */
  public boolean needsDatastore() {
    return datastore != DatastoreKind.PUSH
        && switch (command.kind()) {
          case LOAD, SCAN, DRY_RUN -> !queried().isEmpty() || series().isEmpty();
          case CYCLE -> !queried().isEmpty();
          case TRIAL, PROFILE, SYNC, BACKFILL -> true;
          case IMPORT, REBASELINE, ABORT -> false;
        };
  }

  /**
   * Whether a later command can be answered by this one's reading. What a load reports is its own.
   */
  public boolean canShareWith(Command next) {
    return command instanceof Load one
        && next instanceof Load other
        && one.backfill() == other.backfill()
        && Objects.equals(one.businessDate(), other.businessDate())
        && settings().count() != CountSource.REPORTED
        && !accountsForRows();
  }

  /**
   * Stands in for the datastore's reading where none is needed. A reported count is judged as of
   * its load.
   */
  public Reading unqueried() {
    boolean reported = settings().comesFromLoads(Series.ROW_COUNT, datastore);
    return Reading.of(
        reported && command instanceof Load load ? load.occurredAt() : now, List.of());
  }

  /**
   * What the datastore's reading says of the container. Any good one makes it Available, but what a
   * person only tries out counts as no failure.
   */
  public Watch watchAfter(Reading read) {
    Watch ifGood = read.failure().isEmpty() ? watch.restored() : watch;
    if (command instanceof Trial trial && !trial.isRetry()) {
      if (trial.aim() != Trial.Aim.VET && trial.settings().equals(monitor.settings())) {
        return ifGood;
      }
      return trial.aim() == Trial.Aim.RESTORE && read.firstError().isEmpty() ? ifGood : watch;
    }
    return switch (command.kind()) {
      case LOAD, SCAN, CYCLE, PROFILE, TRIAL -> watch.afterQuery(read);
      case DRY_RUN, BACKFILL -> ifGood;
      case SYNC, IMPORT, REBASELINE, ABORT -> watch;
    };
  }

  /** Adds to the datastore's reading what load events tell. */
  public Reading completed(Reading read) {
    Set<Series> fromLoads = series();
    fromLoads.removeAll(queried());
    Reading reading = read.restrictedTo(queried());
    for (Series series : read.error() == null ? fromLoads : Set.<Series>of()) {
      reading = new LoadFacts(command, datastore, watch).add(series, reading);
    }
    return reading;
  }

  public Measurement measurement(Reading completed, boolean recorded, Almanac almanac) {

    return new Measurement(
        command.scan(),
        survey().businessDateAt(completed.takenAt(), settings().timeZone()),
        completed,
        recorded,
        command instanceof Load load ? load.rowsWritten() : null,
        monitor.revision(),
        checks(),
        almanac);
  }

  private List<Series> stillNeededToday() {
    return settings().tracked().stream()
        .filter(series -> !watch.isInaccessible() && watch.needs(series.metric(), now))
        .filter(
            series ->
                series.metric() != Metric.ROW_COUNT || settings().count() != CountSource.REPORTED)
        .toList();
  }

  private boolean accountsForRows() {
    return checks().stream()
        .anyMatch(check -> check.assertion().series().equals(Unaccounted.SERIES));
  }

  private static boolean expectsLoads(Check check) {
    return check.assertion().series().metric() == Metric.LATENESS;
  }
}
