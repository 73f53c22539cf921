package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** One container's history, for one scan. Its checks overlap, so each day is read once. */
final class StoredHistory implements History {
  private final ContainerName container;
  private final DailyWindows windows;
  private final FeedbackStore feedbackStore;
  private final Map<SummaryKey, Optional<DailyWindow>> read = new HashMap<>();

  StoredHistory(ContainerName container, DailyWindows windows, FeedbackStore feedbackStore) {
    this.container = container;
    this.windows = windows;
    this.feedbackStore = feedbackStore;
  }

  @Override
  public Optional<DailyWindow> window(Series series, Day day) {
    return read.computeIfAbsent(SummaryKey.of(container, series, day), windows::get);
  }

  @Override
  public NavigableMap<LocalDate, DailyWindow> newestThrough(Series series, Day last, int limit) {
    return windows.newestThrough(SummaryKey.of(container, series, last), limit);
  }

  @Override
  public Stream<Map.Entry<LocalDate, DailyWindow>> daysFrom(Series series, Day first) {
    return windows.daysFrom(SummaryKey.of(container, series, first));
  }

  @Override
  public Stream<Sample> samplesFrom(Series series, Day day, Instant time) {
    return window(series, day)
        .map(it -> windows.samples().from(SummaryKey.of(container, series, day), it, time))
        .orElseGet(Stream::empty);
  }

  @Override
  public Stream<Sample> samplesBackFrom(Series series, Day day, Instant time) {
    return window(series, day)
        .map(it -> windows.samples().backFrom(SummaryKey.of(container, series, day), it, time))
        .orElseGet(Stream::empty);
  }

  @Override
  public Optional<GroupValues> groups(Series series, LocalDate businessDate) {
    return windows.groups(
        SummaryKey.of(container, series, new Day(Calendar.BUSINESS_DATE, businessDate)));
  }

  @Override
  public List<Feedback> feedbackEntries(Series series) {
    return feedbackStore.of(container, series);
  }
}
