package io.plimsoll.evaluator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.forecasts.SeriesForecast;
import io.plimsoll.core.forecasts.TrainingCursor;
import io.plimsoll.core.forecasts.TrainingPlan;
import io.plimsoll.core.history.Almanac;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.training.ContainerProgress;
import io.plimsoll.wire.training.LearnedForecast;
import io.plimsoll.wire.training.SeriesProgress;
import io.plimsoll.wire.training.TrainingReply;
import io.plimsoll.wire.training.TrainingRequest;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Feeds inference the history that it has not learned, and keeps the forecasts that it sends back.
 *
 * <p>A container has one request in flight, of bounded cost, so that its relearning takes turns
 * with every other's. A forecast is used only if it follows from exactly the history before the
 * reading, so no verdict depends on timing.
 */
final class Training {
  static final StoreDefinition<ContainerProgress> CONTAINERS =
      new StoreDefinition<>("training-containers", ContainerProgress.CODEC);
  static final StoreDefinition<LearnedForecast> FORECASTS =
      new StoreDefinition<>("forecasts", LearnedForecast.CODEC);

  /** A series that no check has wanted for so long is forgotten, and learned again if one does. */
  private static final Duration KEPT_FOR = Duration.ofDays(35);

  private static final int SWEPT_AT_ONCE = 100;

  /** Holidays are listed for a few years only, so a change further back than this is not one. */
  private static final int ALMANAC_REACH_DAYS = 400;

  private final Task task;
  private final Topic<TrainingRequest> requests;
  private final TrainingCursors cursors;
  private final Function<ContainerName, History> histories;
  private final Store<ContainerProgress> containers;
  private final Store<LearnedForecast> forecasts;

  Training(
      Task task,
      Topic<TrainingRequest> requests,
      TrainingCursors cursors,
      Function<ContainerName, History> histories) {
    this.task = task;
    this.requests = requests;
    this.cursors = cursors;
    this.histories = histories;
    this.containers = task.store(CONTAINERS);
    this.forecasts = task.store(FORECASTS);
  }

  /** The limits of a measurement's learned checks. Those that are not ready are asked for. */
  Forecasts forecastsFor(Measurement measurement, History history) {
    ContainerName container = measurement.scan().container();
    Moment target = measurement.moment();
    Map<Series, List<Sensitivity>> wanted = wantedBy(measurement);
    if (!wanted.isEmpty()) {
      adopt(container, measurement.almanac(), target.businessDate());
    }
    Map<Assertion, SeriesForecast> ready = new HashMap<>();
    List<Series> missing = new ArrayList<>();
    wanted.forEach(
        (series, sensitivities) -> {
          TrainingCursor cursor = cursors.of(container, series);
          TrainingPlan plan =
              TrainingPlan.of(series, history, measurement.almanac(), cursor, target, 0);
          for (Sensitivity sensitivity : sensitivities) {
            held(container, series, sensitivity, plan, target)
                .ifPresentOrElse(
                    it -> ready.put(Assertion.dynamic(series, sensitivity), it),
                    () -> missing.add(series));
          }
        });
    if (!missing.isEmpty()) {
      wanted.keySet().retainAll(missing);
      aim(container, wanted, target);
    }
    return new Forecasts(ready, missing.isEmpty());
  }

  /** Has a measurement that is now in history learned, so that the next finds its limits ready. */
  void learnAhead(Measurement measurement) {
    Map<Series, List<Sensitivity>> wanted = wantedBy(measurement);
    if (!wanted.isEmpty()) {
      aim(measurement.scan().container(), wanted, measurement.moment());
    }
  }

  /** Returns whether inference has now answered all that there is to ask of the container. */
  boolean onReply(TrainingReply reply) {
    ContainerName container = reply.container();
    ContainerProgress progress = containers.get(container.toString()).orElse(null);
    if (progress == null) {
      return true;
    }
    reply
        .forecasts()
        .forEach(it -> forecasts.put(keyOf(container, it.series(), it.sensitivity()), it));
    reply.lost().forEach(series -> cursors.restart(container, series));
    if (!reply.last() || reply.requestId() != progress.lastRequestId()) {
      return false;
    }
    containers.put(container.toString(), progress.idle());
    return !ask(container);
  }

  /** Stops waiting for a reply. If the request was lost, the reply to the next one says so. */
  void abandonRequest(ContainerName container) {
    containers
        .get(container.toString())
        .ifPresent(it -> containers.put(container.toString(), it.idle()));
  }

  /** Sends the next request, if one is due and none is in flight, and returns whether it did. */
  boolean ask(ContainerName container) {
    ContainerProgress progress = containers.get(container.toString()).orElse(null);
    if (progress == null || progress.awaitsReply()) {
      return false;
    }
    History history = histories.apply(container);
    List<TrainingRequest.Job> jobs = new ArrayList<>();
    int budget = TrainingRequest.MAX_COST;
    Iterator<SeriesProgress> behind =
        cursors.of(container).filter(SeriesProgress::behind).iterator();
    while (budget > 0 && behind.hasNext()) {
      Optional<TrainingRequest.Job> job =
          nextJob(container, behind.next(), history, progress.almanac(), budget);
      job.ifPresent(jobs::add);
      budget -= job.map(TrainingRequest.Job::cost).orElse(0);
    }
    if (jobs.isEmpty()) {
      return false;
    }
    ContainerProgress asking = progress.asking();
    containers.put(container.toString(), asking);
    task.publish(requests, new TrainingRequest(container, asking.lastRequestId(), jobs));
    return true;
  }

  void forgetUnwanted() {
    for (String key : cursors.forgetUnwantedSince(task.now().minus(KEPT_FOR), SWEPT_AT_ONCE)) {
      forecasts.deleteAll(Keys.prefix(key));
      ContainerName container = ContainerName.parse("key", Keys.split(key).get(0));
      if (cursors.of(container).findAny().isEmpty()) {
        containers.delete(container.toString());
      }
    }
  }

  private Optional<TrainingRequest.Job> nextJob(
      ContainerName container,
      SeriesProgress progress,
      History history,
      Almanac almanac,
      int budget) {
    Series series = progress.series();
    Moment target = progress.target();
    int mostSteps = Math.max(1, budget / TrainingRequest.costOfStep(series.hasParts()));
    TrainingPlan plan =
        TrainingPlan.of(series, history, almanac, progress.cursor(), target, mostSteps);
    cursors.save(container, progress.at(plan.cursor(), !plan.complete()));
    boolean needless =
        plan.slice().steps().isEmpty()
            && progress.sensitivities().stream()
                .allMatch(it -> held(container, series, it, plan, target).isPresent());
    return needless
        ? Optional.empty()
        : Optional.of(
            new TrainingRequest.Job(
                Keys.series(series),
                series.hasParts(),
                plan.slice(),
                SeriesForecast.datesFrom(target.businessDate(), series),
                plan.complete() ? progress.sensitivities() : List.of()));
  }

  private Optional<SeriesForecast> held(
      ContainerName container,
      Series series,
      Sensitivity sensitivity,
      TrainingPlan plan,
      Moment target) {
    if (plan.isUntrained()) {
      return Optional.of(SeriesForecast.untrained(target.businessDate()));
    }
    return !plan.complete()
        ? Optional.empty()
        : forecasts
            .get(keyOf(container, Keys.series(series), sensitivity))
            .filter(it -> it.checkpoint() == plan.slice().end())
            .map(LearnedForecast::forecast)
            .filter(it -> it.covers(target.businessDate()));
  }

  private void aim(ContainerName container, Map<Series, List<Sensitivity>> wanted, Moment target) {
    wanted.forEach(
        (series, sensitivities) ->
            cursors.save(
                container,
                new SeriesProgress(
                    series,
                    cursors.of(container, series).aimedAt(target),
                    target,
                    sensitivities,
                    true,
                    task.now())));
    ask(container);
  }

  /** Another time zone changes every reading, and a quiet period those of its days. */
  private void adopt(ContainerName container, Almanac almanac, LocalDate today) {
    ContainerProgress known = containers.get(container.toString()).orElse(null);
    if (known == null) {
      containers.put(container.toString(), new ContainerProgress(almanac, 0, false));
    } else if (!known.almanac().equals(almanac)) {
      Optional<LocalDate> changed =
          known.almanac().zone().equals(almanac.zone())
              ? almanac.firstDifference(
                  known.almanac(),
                  today.minusDays(ALMANAC_REACH_DAYS),
                  today.plusDays(ALMANAC_REACH_DAYS))
              : Optional.of(LocalDate.MIN);
      changed.ifPresent(date -> cursors.rewind(container, date));
      containers.put(container.toString(), known.with(almanac));
    }
  }

  private static Map<Series, List<Sensitivity>> wantedBy(Measurement measurement) {
    Set<Series> measured =
        measurement.reading().values().stream().map(MeasuredValue::series).collect(toSet());
    Map<Series, List<Sensitivity>> wanted = new LinkedHashMap<>();
    measurement.checks().stream()
        .map(Check::assertion)
        .filter(it -> it.isDynamic() && measured.contains(it.series()))
        .distinct()
        .forEach(
            it ->
                wanted
                    .computeIfAbsent(it.series(), series -> new ArrayList<>())
                    .add(requireNonNull(it.sensitivity())));
    return wanted;
  }

  private static String keyOf(ContainerName container, String series, Sensitivity sensitivity) {
    return Keys.of(container, series, sensitivity.level());
  }
}
