package io.plimsoll.datastores.measuring;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.timeline.Timeline;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which column is taken for a table's time when none is named. */
public abstract class TimeColumnContract extends TimelineSuite {
  /** A blank stands for none. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      _loaded_at timestamp, ordered_at timestamptz | 2026-03-03 03:00:00,2026-03-02 10:00:00+00;2026-03-04 03:00:00,2026-03-03 10:00:00+00 | ordered_at | _loaded_at
      signup_date date, _loaded_at timestamp | 2019-05-01,2026-03-04 03:00:00;2024-01-09,2026-03-04 03:00:00 | _loaded_at | _loaded_at
      created_at timestamp, snapshot_date date | 2026-03-02 10:00:00,2026-03-02;2026-03-02 10:00:00,2026-03-03 | snapshot_date |
      updated_at timestamp, created_at timestamp | 2026-03-04 10:00:00,2021-01-01 10:00:00;2026-03-03 10:00:00,2025-06-01 10:00:00 | created_at |
      created_at timestamp, updated_at timestamp | NULL,2026-03-03 10:00:00;1970-01-01 00:00:00,2026-03-04 10:00:00 | updated_at |
      birth_date date, due_date date, dateofbirth date, duedate date | 1990-01-01,2026-03-03,1990-01-01,2026-03-03 | |
      id bigint, amount numeric, day_volume bigint, response_time bigint, zip text | 1772582400,1772582400.50,1772582400,1772582400,20260303 | |
      id bigint, event_time bigint | 1772582400,1772582400000;1772582401,NULL;1772582402,1772582400001 | event_time |
      note text, c2 text | a,2026-03-03T10:00:00Z;b,2026-03-04T10:00:00+01:00 | c2 |
      sales_date bigint | 20260302;20260303 | sales_date |
      event_date date, booked date | 2026-03-03,2026-03-02;2026-04-01,2026-03-03;2026-05-01,2026-03-03 | booked |
      created_at timestamp, id bigint | 2026-03-03 10:00:00,1;2026-03-02 10:00:00,2;2026-03-02 11:00:00,3;9999-12-31 00:00:00,4;NULL,5 | created_at |
      """)
  void aTimelineIsByTheColumnThatTellsWhenARowCame(
      String columns, String rows, String timeColumn, String loadColumn) throws Exception {
    Timeline timeline = timeline(fill(columns, rows), searching(null));

    assertThat(timeline.timeColumn()).isEqualTo(timeColumn);
    assertThat(timeline.loadColumn()).isEqualTo(loadColumn);
    assertThat(timeline.total()).isEqualTo(rows.split(";", -1).length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      date      | 9999-12-31;9999-12-31;2026-03-03                | 'created' runs into the future
      timestamp | NULL;NULL;2026-03-03 10:00:00                   | most of 'created' is empty
      bigint    | 1772582400;1772582400;17                        | 'created' holds values that are not times
      """)
  void aTimelineWithNoUsableColumnSaysWhy(String type, String values, String why) throws Exception {
    ReadTarget target = fill("id bigint, created " + type, "1," + values.replace(";", ";1,"));

    Timeline timeline = timeline(target, searching(null));

    assertThat(timeline.timeColumn()).isNull();
    assertThat(timeline.whyNoColumn()).isEqualTo(why);
    assertThat(timeline.undated()).isEqualTo(3);
  }
}
