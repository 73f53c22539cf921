package io.plimsoll.core.scans;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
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
public record ReadingPlan(
    Command command, Monitor monitor, DatastoreKind datastore, ContainerState watch, Instant now) {
  public ContainerSettings settings() {
    return command instanceof ValidationCommand validation
        ? validation.settings()
        : monitor.settings();
  }

  /** The settings by which the datastore is read. */
  public ContainerSettings settingsToRead() {
    return settings().count() == CountSource.ESTIMATE
            && EstimatePolicy.areRuledOutBy(monitor.checks())
        ? settings().patched(Fields.of(Map.of("count", CountSource.EXACT.label())))
        : settings();
  }

  public List<Check> checks() {
    if (command.scan().trigger() == Trigger.DEADLINE) {
      return monitor.checks().stream().filter(ReadingPlan::expectsLoads).toList();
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
          case TRIAL -> ((ValidationCommand) command).series();
          case BACKFILL ->
              Stream.ofNullable(settings().columnOfHistory())
                  .map(column -> DailyRows.seriesRequest(column).series())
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
  public ReadingRequest readingRequest() {
    Map<Series, SeriesRequest> seriesRequests = new LinkedHashMap<>();
    queried()
        .forEach(
            series ->
                seriesRequests.put(
                    series,
                    command.kind() == Command.Kind.BACKFILL
                        ? DailyRows.seriesRequest(series.fields().get(0))
                        : SeriesRequest.of(series)));
    for (Check check : checks()) {
      seriesRequests.computeIfPresent(
          check.assertion().series(),
          (series, asked) -> asked.and(SeriesRequest.of(check.assertion())));
    }
    if (settingsToRead().count() == CountSource.ESTIMATE) {
      seriesRequests.computeIfPresent(
          Series.ROW_COUNT,
          (series, asked) ->
              new SeriesRequest(series, EstimatePolicy.limitsToConfirm(checks()), false));
    }
    return new ReadingRequest(
        List.copyOf(seriesRequests.values()),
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
  public ContainerState watchAfter(Reading read) {
    ContainerState ifGood = read.failure().isEmpty() ? watch.restored() : watch;
    if (command instanceof ValidationCommand validation && !validation.isRetry()) {
      if (validation.aim() != ValidationCommand.Aim.VET
          && validation.settings().equals(monitor.settings())) {
        return ifGood;
      }
      return validation.aim() == ValidationCommand.Aim.RESTORE && read.firstError().isEmpty()
          ? ifGood
          : watch;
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
      reading = new LoadMetrics(command, datastore, watch).add(series, reading);
    }
    return reading;
  }

  public Measurement measurement(
      Reading completed, boolean recorded, BusinessCalendar businessCalendar) {

    return new Measurement(
        command.scan(),
        readingRequest().businessDateAt(completed.takenAt(), settings().timeZone()),
        completed,
        recorded,
        command instanceof Load load ? load.rowsWritten() : null,
        monitor.revision(),
        checks(),
        businessCalendar);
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
        .anyMatch(check -> check.assertion().series().equals(UnaccountedRows.SERIES));
  }

  private static boolean expectsLoads(Check check) {
    return check.assertion().series().metric() == Metric.LATENESS;
  }
}
