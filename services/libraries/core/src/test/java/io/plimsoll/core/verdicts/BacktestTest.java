package io.plimsoll.core.verdicts;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BacktestTest {
  private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);

  @Test
  void whatItSavesChangesNoFindingThroughGapsRerunsLateDatesAndAFullHistory() {
    Assertion assertion = Fixtures.rule("dynamicThreshold", "").assertion();
    Backtest backtest = new Backtest(Fixtures.ORDERS, assertion, BusinessCalendar.PLAIN);
    MemoryHistory history = new MemoryHistory();
    Random random = new Random(1);
    long total = 0;
    int day = 0;
    for (int load = 1; day < 450; load++) {
      day += load % 11 == 0 ? 0 : load % 53 == 0 ? 2 : 1;
      total += 900 + random.nextInt(200);
      LocalDate date = FIRST.plusDays(load % 37 == 0 ? day - 5 : day);
      ReadingTime moment =
          new ReadingTime(
              FIRST.plusDays(day).atStartOfDay(UTC).toInstant().plusSeconds(60L * load), date);
      Scan scan = new Scan(Fixtures.ORDERS, Trigger.LOAD, Integer.toString(load), 1, null);
      MeasuredValue value =
          MeasuredValue.of(Series.ROW_COUNT, Ratio.of(total), ValueSource.IMPORTED);
      Measurement measurement =
          Measurement.of(
              scan, date, Reading.of(moment.takenAt(), List.of(value)), BusinessCalendar.PLAIN);

      assertThat(backtest.next(moment, value.value()).finding())
          .isEqualTo(Fixtures.judge(assertion, measurement, history));

      history.record(
          Series.ROW_COUNT,
          new Sample(scan.identity(), moment.takenAt(), value.value()),
          date,
          value.groups());
    }
  }
}
