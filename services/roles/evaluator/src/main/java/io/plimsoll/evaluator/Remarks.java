package io.plimsoll.evaluator;

import static java.util.Comparator.comparing;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Remark;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.history.Window;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.stores.StoreCodecs;
import io.plimsoll.wire.topics.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What people have said of each series' readings: which alarms were false, and where a new level
 * began.
 */
final class Remarks {
  static final StoreDefinition<List<Remark>> STORE =
      new StoreDefinition<>("remarks", StoreCodecs.REMARKS);

  private static final int KEPT = 200;
  private static final int RECENT_DATES = 7;

  private final Store<List<Remark>> store;
  private final HistoryListener listener;

  Remarks(Task task, HistoryListener listener) {
    this.listener = listener;
    this.store = task.store(STORE);
  }

  List<Remark> of(ContainerName container, Series series) {
    return store.get(keyOf(container, series)).orElse(List.of());
  }

  /** An anomaly's readings were a false alarm for as long as it stays Invalid. */
  void onTriaged(Anomaly anomaly, Series series) {
    List<Remark> remarks = new ArrayList<>(of(anomaly.container(), series));
    boolean withdrawn =
        remarks.removeIf(remark -> Objects.equals(remark.anomalyId(), anomaly.id()));
    boolean invalid = anomaly.status() == AnomalyStatus.INVALID;
    if (invalid) {
      remarks.add(new Remark(anomaly.id(), anomaly.openedAt(), anomaly.latest().takenAt()));
    }
    if (invalid || withdrawn) {
      save(anomaly.container(), series, remarks);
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
        .map(Window::last)
        .max(
            comparing((Sample sample) -> Trigger.of(sample.id()).judges())
                .thenComparing(Sample.BY_READING_TIME))
        .map(sample -> new Remark(null, sample.takenAt(), sample.takenAt()))
        .ifPresent(
            remark ->
                save(
                    container,
                    series,
                    Stream.concat(of(container, series).stream(), Stream.of(remark))
                        .distinct()
                        .toList()));
  }

  private void save(ContainerName container, Series series, List<Remark> remarks) {
    List<Remark> before = of(container, series);
    Stream.concat(before.stream(), remarks.stream())
        .filter(it -> before.contains(it) != remarks.contains(it))
        .forEach(it -> listener.remarked(container, series, it.from()));
    store.put(
        keyOf(container, series),
        remarks.subList(Math.max(0, remarks.size() - KEPT), remarks.size()));
  }

  private static String keyOf(ContainerName container, Series series) {
    return Keys.of(container, Keys.series(series));
  }
}
