package io.plimsoll.datastores.aggregates.segments;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.Segments;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentCalendarTest {
  /** Zones whose clocks move by half an hour, at midnight, at a minute past, or by a whole day. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/Berlin",
        "Australia/Lord_Howe",
        "America/Santiago",
        "America/Havana",
        "America/St_Johns",
        "Pacific/Apia",
        "Pacific/Chatham",
        "Asia/Kathmandu"
      })
  void countingSegmentsGivesWhatVisitingEveryHalfHourDoes(ZoneId zone) {
    for (Segments.Interval interval : Segments.Interval.values()) {
      SegmentCalendar calendar = new SegmentCalendar(interval, zone);
      List<Instant> starts =
          Stream.iterate(
                  Instant.parse("2011-03-01T00:00:00Z"), time -> time.plus(Duration.ofMinutes(30)))
              .limit(320 * 48)
              .map(calendar::startOf)
              .distinct()
              .sorted()
              .toList();
      int last = starts.size() - 1;

      assertThat(
              IntStream.range(0, last)
                  .filter(i -> !calendar.next(starts.get(i)).equals(starts.get(i + 1)))
                  .mapToObj(starts::get))
          .as(interval.label())
          .isEmpty();
      assertThat(calendar.count(starts.get(0), starts.get(last)))
          .as(interval.label())
          .isEqualTo(last);
    }
  }
}
