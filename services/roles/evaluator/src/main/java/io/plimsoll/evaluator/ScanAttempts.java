package io.plimsoll.evaluator;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.evaluator.state.JudgedScan;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Remembers which attempt of each scan was judged, so that a rerun replaces it and a repeat does
 * not.
 */
final class ScanAttempts {
  static final StoreDefinition<JudgedScan> STORE =
      new StoreDefinition<>("judged-scans", JudgedScan.CODEC);

  private final TaskContext task;
  private final TypedStore<JudgedScan> judged;
  private final DailyWindows windows;

  ScanAttempts(TaskContext task, DailyWindows windows) {
    this.task = task;
    this.judged = task.store(STORE);
    this.windows = windows;
  }

  /** What history holds of a scan's earlier attempts. Empty if this one or a later was judged. */
  Optional<List<JudgedScan.Recorded>> before(Scan scan) {
    JudgedScan earlier = judged.get(keyOf(scan)).orElse(null);
    if (earlier == null) {
      return Optional.of(List.of());
    }
    return earlier.attempt() >= scan.attempt()
        ? Optional.empty()
        : Optional.of(earlier.inHistory());
  }

  /**
   * Takes out the earlier values of the series that a rerun has measured, or found to have no data.
   * Returns the others, which stay.
   */
  List<JudgedScan.Recorded> replace(List<JudgedScan.Recorded> earlier, Measurement rerun) {
    List<JudgedScan.Recorded> kept = new ArrayList<>();
    for (JudgedScan.Recorded value : earlier) {
      if (answers(rerun.reading(), value.series())) {
        windows.retract(rerun.scan(), value.series(), value.moment());
      } else {
        kept.add(value);
      }
    }
    return kept;
  }

  void save(Measurement measurement, List<Series> recorded, List<JudgedScan.Recorded> kept) {
    Scan scan = measurement.scan();
    judged.put(
        keyOf(scan),
        new JudgedScan(scan.attempt(), task.now(), measurement.moment(), recorded, kept));
  }

  void expireBefore(Instant horizon) {
    judged.sweep(it -> it.judgedAt().isBefore(horizon));
  }

  private static boolean answers(Reading reading, Series series) {
    return reading.valueOf(series).isPresent()
        || reading.gapOf(series).filter(gap -> gap.kind() == Gap.Kind.NO_DATA).isPresent();
  }

  private static String keyOf(Scan scan) {
    return Keys.of(scan.container(), scan.identity());
  }
}
