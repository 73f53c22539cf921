package io.plimsoll.evaluator;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Remark;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Window;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.stores.StoreCodecs;
import io.plimsoll.wire.topics.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What people have said of each series' readings: which alarms were false, and where a new level
 * began.
 */
final class Remarks {
  static final StoreDefinition<List<Remark>> STORE =
      new StoreDefinition<>("remarks", StoreCodecs.REMARKS);

  private static final int KEPT = 200;

  private final Store<List<Remark>> store;

  Remarks(Task task) {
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

  /** The series' newest reading is its new level. */
  void rebaseline(ContainerName container, Series series, History history) {
    for (Window newest :
        history.newestThrough(series, Day.lastOf(Calendar.BUSINESS_DATE), 1).values()) {
      List<Remark> remarks = new ArrayList<>(of(container, series));
      remarks.add(new Remark(null, newest.last().takenAt(), newest.last().takenAt()));
      save(container, series, remarks.stream().distinct().toList());
    }
  }

  private void save(ContainerName container, Series series, List<Remark> remarks) {
    store.put(
        keyOf(container, series),
        remarks.subList(Math.max(0, remarks.size() - KEPT), remarks.size()));
  }

  private static String keyOf(ContainerName container, Series series) {
    return Keys.of(container, Keys.series(series));
  }
}
