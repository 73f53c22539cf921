package io.plimsoll.evaluator;

import static java.util.Comparator.comparing;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.columns.AcceptedDetails;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.schema.SchemaReport;
import io.plimsoll.evaluator.state.HistoryCodecs;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What people have said of each series' readings: which alarms were false, and where a new level
 * began.
 */
final class FeedbackStore {
  static final StoreDefinition<List<Feedback>> STORE =
      new StoreDefinition<>("remarks", HistoryCodecs.FEEDBACK_ENTRIES);

  static final StoreDefinition<AcceptedDetails> ACCEPTED_DETAILS =
      new StoreDefinition<>("accepted-details", HistoryCodecs.ACCEPTED_DETAILS);

  private static final int KEPT = 200;
  private static final int RECENT_DATES = 7;

  private final TypedStore<List<Feedback>> store;
  private final TypedStore<AcceptedDetails> accepted;
  private final HistoryListener listener;

  FeedbackStore(TaskContext task, HistoryListener listener) {
    this.listener = listener;
    this.store = task.store(STORE);
    this.accepted = task.store(ACCEPTED_DETAILS);
  }

  /**
   * Those that feedback on a check is about. A row count may have been judged by its table's days.
   */
  static List<Series> seriesOf(Check check) {
    return TableReportEvaluator.isDynamicCount(check)
        ? List.of(Series.ROW_COUNT, Series.NEW_ROWS)
        : List.of(check.assertion().series());
  }

  List<Feedback> of(ContainerName container, Series series) {
    return store.get(keyOf(container, series)).orElse(List.of());
  }

  AcceptedDetails acceptedDetails(ContainerName container) {
    return accepted.get(container.toString()).orElse(AcceptedDetails.NONE);
  }

  /**
   * An anomaly was a false alarm for as long as it stays Invalid. It teaches only what it was
   * about.
   */
  void onTriaged(Anomaly anomaly, Check check) {
    List<Detail> details = anomaly.latest().finding().details();
    if (check.isAuto()) {
      AcceptedDetails before = acceptedDetails(anomaly.container());
      AcceptedDetails after =
          anomaly.status() == AnomalyStatus.INVALID
              ? before.with(anomaly.id(), details)
              : before.without(anomaly.id());
      if (!after.equals(before)) {
        accepted.put(anomaly.container().toString(), after);
      }
    }
    if (details.stream().anyMatch(it -> it.measure().equals(SchemaReport.MEASURE))) {
      updateFeedback(anomaly, Series.SCHEMA);
    }
    if (AcceptedDetails.isAboutRows(details)) {
      seriesOf(check).forEach(series -> updateFeedback(anomaly, series));
    }
  }

  private void updateFeedback(Anomaly anomaly, Series series) {
    List<Feedback> feedbackEntries = new ArrayList<>(of(anomaly.container(), series));
    boolean withdrawn =
        feedbackEntries.removeIf(feedback -> Objects.equals(feedback.anomalyId(), anomaly.id()));
    boolean invalid = anomaly.status() == AnomalyStatus.INVALID;
    if (invalid) {
      feedbackEntries.add(
          new Feedback(anomaly.id(), anomaly.openedAt(), anomaly.latest().takenAt()));
    }
    if (invalid || withdrawn) {
      save(anomaly.container(), series, feedbackEntries);
    }
  }

  /**
   * The series' newest judged reading is its new level. The cycle may have counted since, before
   * today's load.
   */
  void rebaseline(ContainerName container, Series series, History history) {
    history
        .newestThrough(series, Day.lastOf(Calendar.BUSINESS_DATE), RECENT_DATES)
        .values()
        .stream()
        .map(DailyWindow::last)
        .max(
            comparing((Sample sample) -> Trigger.of(sample.id()).judges())
                .thenComparing(Sample.BY_READING_TIME))
        .map(sample -> new Feedback(null, sample.takenAt(), sample.takenAt()))
        .ifPresent(
            feedback ->
                save(
                    container,
                    series,
                    Stream.concat(of(container, series).stream(), Stream.of(feedback))
                        .distinct()
                        .toList()));
  }

  private void save(ContainerName container, Series series, List<Feedback> feedbackEntries) {
    List<Feedback> before = of(container, series);
    Stream.concat(before.stream(), feedbackEntries.stream())
        .filter(it -> before.contains(it) != feedbackEntries.contains(it))
        .forEach(it -> listener.feedbackChanged(container, series, it.from()));
    store.put(
        keyOf(container, series),
        feedbackEntries.subList(
            Math.max(0, feedbackEntries.size() - KEPT), feedbackEntries.size()));
  }

  private static String keyOf(ContainerName container, Series series) {
    return Keys.of(container, Keys.series(series));
  }
}
