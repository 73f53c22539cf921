package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Groups;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Window;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.wire.stores.KeptGroups;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One container's history, for one scan. Its checks overlap, so each day is read once. */
final class StoredHistory implements History {
  private final ContainerName container;
  private final Store<Window> windows;
  private final Store<KeptGroups> groups;
  private final Map<SummaryKey, Optional<Window>> read = new HashMap<>();

  StoredHistory(ContainerName container, Store<Window> windows, Store<KeptGroups> groups) {
    this.container = container;
    this.windows = windows;
    this.groups = groups;
  }

  @Override
  public Optional<Window> window(Series series, Day day) {
    return read.computeIfAbsent(
        SummaryKey.of(container, series, day), key -> windows.get(key.toString()));
  }

  @Override
  public Optional<Day> newestBefore(Series series, Day day) {
    SummaryKey latest = SummaryKey.of(container, series, day.minusDays(1));
    return windows
        .lastBetween(latest.seriesPrefix(), latest.toString())
        .map(entry -> SummaryKey.parse(entry.key()).day());
  }

  @Override
  public Optional<Groups> groups(Series series, LocalDate businessDate) {
    return groups
        .get(
            SummaryKey.of(container, series, new Day(Calendar.BUSINESS_DATE, businessDate))
                .toString())
        .map(KeptGroups::toGroups);
  }
}
