package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, in order, the readings from which a reading at one moment is forecast: the last of each
 * business date before its own, and for recent dates every one that was judged. Of groups, history
 * has only each date's last run.
 */
final class TrainingReadings {
  private static final int DATES_OF_GROUPS = 120;

  /** Its keys sort before those of every day that holds data. */
  private static final LocalDate FIRST_DATE = LocalDate.of(0, 1, 1);

  /**
   * A reading that was chosen.
   *
   * @param open whether later readings of its date would be learned as well as it
   */
  record Selected(LocalDate date, Sample sample, boolean open) {}

  private final Series series;
  private final History history;
  private final TrainingTarget target;
  private final LocalDate detailedFrom;
  private final @Nullable TrainingPosition after;
  private final Iterator<Map.Entry<LocalDate, DailyWindow>> dates;
  private Iterator<Selected> ofDate = Collections.emptyIterator();
  private Instant previousTakenAt;

  TrainingReadings(Series series, History history, TrainingCursor cursor) {
    this.series = series;
    this.history = history;
    this.target = cursor.target();
    this.detailedFrom = cursor.anchor().minusDays(TrainingCursor.DETAILED_DAYS);
    this.after = cursor.last().orElse(null);
    this.previousTakenAt = after == null ? Instant.MIN : after.takenAt();
    Day anchor = new Day(Calendar.BUSINESS_DATE, cursor.anchor());
    LocalDate first =
        after == null
            ? firstDate(series, history, anchor)
            : after.date().plusDays(after.sampleId() == null ? 1 : 0);
    this.dates = history.daysFrom(series, anchor.on(first)).iterator();
  }

  Optional<Selected> next() {
    while (true) {
      if (ofDate.hasNext()) {
        Selected next = ofDate.next();
        Sample sample = next.sample();
        // Friday's load can come after Saturday's cycle, whose count would then read as a fall.
        if (!Trigger.CYCLE.caused(sample.id()) || !sample.takenAt().isBefore(previousTakenAt)) {
          previousTakenAt = sample.takenAt();
          return Optional.of(next);
        }
      } else {
        Map.Entry<LocalDate, DailyWindow> day = dates.hasNext() ? dates.next() : null;
        if (day == null || day.getKey().isAfter(target.date())) {
          return Optional.empty();
        }
        ofDate = selectedOf(day.getKey(), day.getValue()).iterator();
      }
    }
  }

  /** A cycle's or a profile's count may come before the day's load, so it only ever ends a day. */
  private Stream<Selected> selectedOf(LocalDate date, DailyWindow window) {
    Day day = new Day(Calendar.BUSINESS_DATE, date);
    Sample last = lastOf(day, window);
    if (last == null) {
      return Stream.empty();
    }
    boolean over = date.isBefore(target.date());
    boolean detailed = !series.hasParts() && !date.isBefore(detailedFrom);
    TrainingPosition known = after != null && after.date().equals(date) ? after : null;
    Stream<Sample> samples =
        detailed && window.count() > 1
            ? history.samplesFrom(series, day, known == null ? Instant.MIN : known.takenAt())
            : Stream.of(last);
    return samples
        .filter(it -> !target.replaces(it) && (known == null || known.isBefore(date, it)))
        .filter(it -> over || !it.takenAt().isAfter(target.moment().takenAt()))
        .filter(it -> isJudged(it) || (over && it.id().equals(last.id())))
        .map(it -> new Selected(date, it, detailed && isJudged(it)));
  }

  private @Nullable Sample lastOf(Day day, DailyWindow window) {
    if (!target.replaces(window.last())) {
      return window.last();
    }
    return series.hasParts()
        ? null
        : history
            .samplesBackFrom(series, day, window.last().takenAt())
            .filter(it -> !target.replaces(it))
            .findFirst()
            .orElse(null);
  }

  static boolean isJudged(Sample sample) {
    return Trigger.of(sample.id()).judges();
  }

  private static LocalDate firstDate(Series series, History history, Day anchor) {
    return series.hasParts()
        ? history.newestThrough(series, anchor.minusDays(1), DATES_OF_GROUPS).keySet().stream()
            .findFirst()
            .orElse(anchor.date())
        : FIRST_DATE;
  }
}
