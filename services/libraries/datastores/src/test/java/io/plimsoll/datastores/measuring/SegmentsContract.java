package io.plimsoll.datastores.measuring;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.verdicts.Breaches;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.datastores.Targets;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How rows are cut into spans of time. Each reading is taken at noon on 2026-03-04, UTC. */
public abstract class SegmentsContract extends Suite {
  /** A time without a year is in 2026. The limit of 0 lists each segment that has rows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      timestamptz | 10-25 00:30:00+00;10-25 01:30:00+00 | Hourly | Europe/Berlin | 2026-10-25T02:00+02:00=1;2026-10-25T02:00+01:00=1 | 0
      timestamptz | 03-04 00:29:59+00;03-04 00:30:00+00 | Hourly | Asia/Kolkata | 2026-03-04T05:00+05:30=1;2026-03-04T06:00+05:30=1 | 0
      timestamptz | 03-03 18:14:59+00;03-03 18:15:00+00 | Daily zone=Asia/Kathmandu | UTC | 2026-03-03=1;2026-03-04=1 | 0
      timestamptz | 03-08 04:59:00+00;03-09 03:59:00+00;03-09 04:00:00+00 | Daily | America/New_York | 2026-03-07=1;2026-03-08=1;2026-03-09=1 | 0
      timestamp   | 03-04 05:29:00;03-04 05:30:00 | Daily zone=UTC | Asia/Kolkata | 2026-03-03=1;2026-03-04=1 | 0
      timestamp   | 03-03 23:59:59;03-04 00:00:00;NULL | Daily | Asia/Tokyo | 2026-03-03=1;2026-03-04=1 | 1
      timestamp   | 10-25 02:10:00;10-25 02:50:00 | Hourly | Europe/Berlin | 2026-10-25T02:00+02:00=2 | 0
      timestamp   | 1969-12-31 23:30:00;1970-01-01 00:30:00 | Yearly | UTC | 1969-01-01=1;1970-01-01=1 | 0
      date        | 2025-12-28;2025-12-29;01-01;01-04;01-05;NULL | Weekly | UTC | 2025-12-29=3;2025-12-22=1;2026-01-05=1 | 1
      date        | 02-28;03-01 | Monthly zone=America/New_York | Asia/Tokyo | 2026-02-01=1;2026-03-01=1 | 0
      text        | 03-03T23:30:00-02:00;03-04 08:00;03-04;0000-00-00;NULL | Daily zone=UTC | Asia/Tokyo | 2026-03-04=2;2026-03-03=1 | 2
      timestamp   | 03-01 23:59:59;03-02 00:00:00;03-03 01:00:00;03-04 23:00:00;NULL | Daily lookback=2 | UTC | 2026-03-02=1;2026-03-03=1;2026-03-04=1 | 1
      timestamp   | 03-01 23:59:59;03-02 00:00:00 | Daily lookback=2 | Pacific/Pago_Pago | 2026-03-02=1 | 0
      bigint      | 1772550000;1772549999000;20260304;NULL | Daily | Asia/Tokyo | 2026-03-04=2;2026-03-03=1 | 1
      text        | 01-01T00:00Z;03-02T00:00Z;03-04 | Daily lookback=2 | UTC | 2026-03-02=1;2026-03-04=1 | 0
      """)
  void eachRowIsInTheSegmentOfItsTimeOrIsCountedApart(
      String type, String times, String cut, String zone, String sizes, long apart)
      throws Exception {
    MeasuredValue value =
        measure(
            column(type, times, zone), new SeriesRequest(cut(cut), List.of(range("..0")), false));
    assertThat(shown(value.breakdown().tallies().get(0).worst())).isEqualTo(sizes);
    assertThat(value.decimal().intValueExact()).isEqualTo(sizes.split(";", -1).length);
    assertThat(value.leftOut()).isEqualTo(apart);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      timestamptz | 03-29 00:30:00+00;03-29 01:30:00+00;03-29 02:30:00+00 | Hourly report_missing zone=Europe/Berlin | 1..1 | PASSED | 0 | 3
      timestamptz | 10-25 00:30:00+00;10-25 01:30:00+00 | Hourly report_missing zone=Europe/Berlin | 1..1 | PASSED | 0 | 2
      date | 2025-12-28;2025-12-29;01-01;01-04;01-05;NULL | Weekly | ..2 | FAILED | 1 | 3
      date | 03-01;03-01;03-01;03-03;03-03;03-03;03-04 | Daily | 2..5 | FAILED | 1 | 3
      date | 03-01;03-01;03-01;03-03;03-03;03-03;03-04 | Daily skip_open | 2..5 | PASSED | 0 | 3
      date | 03-01;03-01;03-01;03-03;03-03;03-03;03-04 | Daily skip_open report_missing | 2..5 | FAILED | 1 | 4
      date | 03-03;03-04;03-04 | Daily skip_open | 1..1 | FAILED | 1 | 2
      date | 03-02;03-07       | Daily skip_open report_missing | 1.. | FAILED | 1 | 6
      date | 01-01;03-04       | Daily lookback=2 report_missing | 1.. | FAILED | 2 | 3
      date | 03-03;03-04       | Daily lookback=2 report_missing | 1.. | PASSED | 0 | 2
      timestamp | 0001-01-01 00:00:00;9999-12-31 23:00:00 | Hourly report_missing | 1.. | FAILED | 87649414 | 87649416
      timestamp | 01-01 00:00:00;9999-12-31 23:00:00 | Daily report_missing zone=Europe/Berlin | 1.. | FAILED | 2912442 | 2912444
      """)
  void theSegmentsThatBreakTheSizesAreCounted(
      String type,
      String times,
      String cut,
      String sizes,
      Outcome outcome,
      long broken,
      long judged)
      throws Exception {
    Finding finding = judge(column(type, times, "UTC"), cut(cut), range(sizes));
    assertThat(finding.outcome()).as(finding.message()).isEqualTo(outcome);
    assertThat(List.of(finding.breaches().count(), finding.breaches().judged()))
        .containsExactly(broken, judged);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      date   | 03-04         | id > 0 | NOT_ASSERTED | There are no daily segments
      date   | NULL          |        | NOT_ASSERTED | 1 row has no time
      text   | 03-04;secret  |        | ERROR        | column 'ts' is of type .+ not an ISO 8601 time
      text   | 03-04;02-30   |        | ERROR        | not an ISO 8601 time
      text   | 03-04;02-30   | id = 0 | ERROR        | not an ISO 8601 time
      bigint | 42            |        | ERROR        | column 'ts' is of type .+ need timestamps
      """)
  void withoutTimesNothingPasses(
      String type, String times, String filter, Outcome outcome, String sentence) throws Exception {
    Finding finding = judge(column(type, times, "UTC"), cut("Daily").where(filter), range("0.."));
    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(finding.message()).containsPattern(sentence).doesNotContain("secret");
  }

  @TestFactory
  Stream<DynamicTest> aZeroOrInfiniteTimeIsCountedApart() {
    return eachHeld(
        Stream.of("0000-00-00 00:00:00", "infinity;-infinity"),
        times ->
            eachRowIsInTheSegmentOfItsTimeOrIsCountedApart(
                "timestamp",
                "03-04 05:00:00;" + times,
                "Daily report_missing",
                "UTC",
                "2026-03-04=1",
                times.split(";", -1).length));
  }

  @Test
  void upToTwentyYearsOfHoursAreAllJudgedAndFewAreListed() throws Exception {
    int hours = Math.min(20 * 8766, engine().manyGroups());
    Series series = cut("Hourly report_missing zone=Europe/Berlin").where("n < 1000 OR n >= 1500");
    Breaches breaches = judge(engine().count(hours), series, range("1..1")).breaches();

    assertThat(List.of(breaches.count(), breaches.judged())).containsExactly(500L, (long) hours);
    assertThat(breaches.listed()).hasSize(Breakdown.MAX_LISTED);
    assertThat(breaches.listed().get(0).key()).isEqualTo("2006-02-11T17:00+01:00");
  }

  private ReadTarget column(String type, String times, String zone) throws Exception {
    String rows = ("0," + times.replace(";", ";0,")).replaceAll(",(\\d\\d-\\d\\d)", ",2026-$1");
    return Targets.fresh(fill("id bigint, ts " + type, rows), "ts", zone);
  }

  /** Reads an interval and then its options, with a lookback in days. */
  private static Series cut(String text) {
    Map<String, String> options =
        Stream.of(text.split(" "))
            .map(word -> word.split("="))
            .collect(toMap(pair -> pair[0], pair -> pair[pair.length - 1]));
    return series("segment_size ts")
        .cutInto(
            new Segments(
                Segments.Interval.valueOf(text.split(" ", 2)[0].toUpperCase(Locale.ROOT)),
                options.containsKey("zone") ? ZoneId.of(options.get("zone")) : null,
                options.containsKey("lookback")
                    ? Duration.ofDays(Long.parseLong(options.get("lookback")))
                    : null,
                options.containsKey("report_missing"),
                options.containsKey("skip_open")));
  }
}
