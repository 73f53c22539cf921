package io.plimsoll.datastores.measuring;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.TimelineResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How rows are counted by day and by hour. Each reading is taken at noon on 2026-03-04, UTC. */
public abstract class TimelineContract extends TimelineSuite {
  /** What is expected leaves out the year 2026. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      timestamptz | 2026-03-03 18:14:59+00;2026-03-03 18:15:00+00;2026-03-04 12:06:00+00;NULL | Asia/Kathmandu | 03-03=1 03-04=2 | 03-03T23:00=1 03-04T00:00=1 03-04T17:00=1 | 03-04T00:00
      timestamptz | 2011-01-10 10:59:59+00;2011-01-10 11:00:00+00;2011-07-10 11:59:59+00;2011-07-10 12:00:00+00 | Pacific/Auckland | 2011-01-10=1 2011-01-11=1 2011-07-10=1 2011-07-11=1 | '' | 2011-07-11T00:00
      timestamp | 2025-11-03 23:59:59;2025-11-04 00:30:00;2026-03-04 07:05:00;2026-03-05 23:00:00;2026-03-06 00:00:00;1970-01-01 00:00:00;9999-12-31 00:00:00 | America/New_York | 2025-11-03=1 2025-11-04=1 03-04=1 03-05=1 | 2025-11-04T00:00=1 03-04T07:00=1 03-05T23:00=1 | 03-04T07:05
      timestamptz | 2025-11-02 03:59:59+00;2025-11-02 04:00:00+00;2025-11-03 04:59:59+00;2025-11-03 05:00:00+00 | America/New_York | 2025-11-01=1 2025-11-02=2 2025-11-03=1 | '' | 2025-11-03T00:00
      timestamptz | 2026-02-15 01:30:00+00;2026-02-15 02:30:00+00;2026-02-15 03:00:00+00 | Africa/Casablanca | 02-15=3 | 02-15T02:00=2 02-15T03:00=1 | 02-15T03:00
      timestamptz | 2026-03-04 09:59:59+00;2026-03-04 10:00:00+00;1970-01-01 00:00:01+00 | Pacific/Kiritimati | 03-04=1 03-05=1 | 03-04T23:00=1 03-05T00:00=1 | 03-05T00:00
      timestamp | 2025-03-09 02:30:00;2026-03-03 23:59:59.999999 | America/New_York | 2025-03-09=1 03-03=1 | 03-03T23:00=1 | 03-03T23:59:59.999
      date | 2026-03-03;9999-12-31;0001-01-01;1970-01-01;2026-04-01;NULL | Pacific/Pago_Pago | 03-03=1 | '' | 03-03T00:00
      bigint | 1772561699;-1;253402300799;9223372036854775807;NULL;1772561699 | Pacific/Pago_Pago | 03-03=2 | 03-03T07:00=2 | 03-03T07:14:59
      date | 2026-03-03;2026-03-03;2026-03-04;1950-01-01 | America/New_York | 03-03=2 03-04=1 | '' | 03-04T00:00
      text | 2026-03-03T23:30:00-02:00;2026-03-04 08:00;2026-03-02;2026-01;1772582400;0000-00-00;2026-02-30;NULL | Asia/Tokyo | 01-01=1 03-02=1 03-04=3 | 01-01T00:00=1 03-02T00:00=1 03-04T08:00=1 03-04T09:00=1 03-04T10:00=1 | 03-04T10:30
      bigint | 1772561699;1772561699999;1772561700000000;1772561701000000000;0;7 | Asia/Kathmandu | 03-03=2 03-04=2 | 03-03T23:00=2 03-04T00:00=2 | 03-04T00:00:01
      bigint | 20240229;20251231;20260101;20260228;20260301;20261301 | America/New_York | 2024-02-29=1 2025-12-31=1 01-01=1 02-28=1 03-01=1 | '' | 03-01T00:00
      """)
  void aTimelineIsOnTheWallClockOfTheZone(
      String type, String times, String zone, String days, String hours, String newest)
      throws Exception {
    ReadTarget target = fill("id bigint, x " + type, "1," + times.replace(";", ";1,"));

    Timeline timeline = timeline(inZone(target, zone), named("X"));

    assertThat(timeline.total()).isEqualTo(times.split(";", -1).length);
    assertThat(timeline.timeColumn()).isEqualTo("x");
    assertThat(listed(timeline.days())).isEqualTo(days);
    assertThat(listed(timeline.hours())).isEqualTo(hours);
    assertThat(String.valueOf(timeline.newest()).replace("2026-", "")).isEqualTo(newest);
  }

  @Test
  void aTimelineHasEachDaysFirstLoadAndSumsTheOldDays() throws Exception {
    ReadTarget target =
        inZone(
            fill(
                "day date, _loaded_at timestamptz, etl_note text, seen text",
                "2025-11-01,2025-11-02 02:00:00+00,a,2025-11-02 05:00"
                    + ";2026-03-02,2026-03-03 09:00:00+00,b,2026-03-03T04:00Z"
                    + ";2026-03-02,2026-03-03 02:00:00+00,c,2026-03-03 06:00"
                    + ";2026-03-03,NULL,d,NULL"),
            "Europe/Berlin");

    Timeline timeline = timeline(target, new TimelineRequest("day", true, null, 2));

    assertThat(listed(timeline.days())).isEqualTo("03-02=2 03-03=1");
    assertThat(timeline.older()).isEqualTo(1);
    assertThat(timeline.loadColumn()).isEqualTo("_loaded_at");
    assertThat(listed(timeline.loadedAt())).isEqualTo("03-02=03-03T03:00");
    assertThat(listed(timeline(target, new TimelineRequest("day", true, "seen", 2)).loadedAt()))
        .isEqualTo("03-02=03-03T05:00");
    assertThat(timeline(target, new TimelineRequest("day", true, "", 2)).loadColumn()).isNull();
    assertThat(result(target, new TimelineRequest("day", true, "etl_note", 2)).problem())
        .startsWith("The column 'etl_note' is of type");
  }

  @Test
  void aTimelineRefusesABadColumnThatWasNamedAndReplacesOneThatWasFound() throws Exception {
    ReadTarget target =
        fill(
            "id bigint, response_time bigint, note text, load_time text, ts bigint",
            "1,1772582400,a,soon,1772582400;2,1772582401,b,late,1772582401");

    assertThat(result(target, named("nope")).problem()).startsWith("There is no column 'nope'");
    assertThat(result(target, named("id")).problem()).startsWith("The column 'id' is of type");
    assertThat(result(target, named("note")).problem()).contains("not an ISO 8601 time");
    Timeline found = timeline(target, searching("note"));
    assertThat(found.timeColumn()).isEqualTo("ts");
    assertThat(found.loadColumn()).isNull();
    assertThat(timeline(target, searching("gone")).timeColumn()).isEqualTo("ts");
    Timeline counted = timeline(target, named(null));
    assertThat(counted.total()).isEqualTo(2);
    assertThat(counted.timeColumn()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"when", "Sold \"at\" `%s` it's ?", "time_text", "Größe.at"})
  void aTimelineTakesAColumnOfAnyName(String name) throws Exception {
    ReadTarget target =
        engine()
            .fill(
                new Table(
                    List.of("kind", name, "loaded"),
                    List.of("bigint", "text", "timestamp"),
                    List.of(List.of("1", "2026-03-03 10:00", "2026-03-04 03:00:00"))));

    Timeline timeline = timeline(target, searching(null));

    assertThat(timeline.timeColumn()).isEqualTo(engine().stored(name));
    assertThat(listed(timeline.loadedAt())).isEqualTo("03-03=03-04T03:00");
  }

  @Test
  void aViewHasATimeline() throws Exception {
    ReadTarget table =
        fill("id bigint, ts timestamp", "1,2026-03-02 10:00:00;2,2026-03-03 10:00:00");

    Timeline timeline = timeline(engine().viewOf(table, "id > 1"), searching(null));

    assertThat(listed(timeline.days())).isEqualTo("03-03=1");
  }

  @Test
  void anEmptyTableHasATimelineAndAMissingOneFailsTheReading() throws Exception {
    ReadTarget target = fill("id bigint, ts timestamp", "");

    Timeline known = timeline(target, searching("ts"));
    assertThat(known.total()).isZero();
    assertThat(known.timeColumn()).isEqualTo("ts");
    assertThat(timeline(target, searching(null)).timeColumn()).isNull();
    TimelineResult missing = result(ReadTarget.named("missing"), named("ts"));
    assertThat(missing.reading().error()).contains("'missing'");
    assertThat(missing.problem()).isNull();
  }
}
