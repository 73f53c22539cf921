package io.plimsoll.wire.topics;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.wire.codecs.Keys;
import java.util.List;

/** The key of a day's window, in the evaluator's store and on the daily summaries' topic. */
public record SummaryKey(ContainerName container, String series, Day day) {
  public static SummaryKey of(ContainerName container, Series series, Day day) {
    return new SummaryKey(container, Keys.series(series), day);
  }

  public static SummaryKey of(DaySummary summary) {
    return of(summary.container(), summary.series(), summary.day());
  }

  public static SummaryKey parse(String key) {
    List<String> parts = Keys.split(key);
    if (parts.size() != 4) {
      throw new InvalidInputException("key", "must be a container, a series, a calendar and a day");
    }
    return new SummaryKey(
        ContainerName.parse("key", parts.get(0)),
        parts.get(1),
        new Day(
            Labelled.parse("key", parts.get(2), Calendar.class),
            Times.parseDate("key", parts.get(3))));
  }

  /** What the keys of all days of this series and calendar start with. They sort by date. */
  public String seriesPrefix() {
    return Keys.prefix(container, series, day.calendar().label());
  }

  @Override
  public String toString() {
    return seriesPrefix() + day.date();
  }
}
