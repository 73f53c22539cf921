package io.plimsoll.core.scans;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Ratio;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DailyRowsTest {
  private static final LocalDate TODAY = LocalDate.parse("2026-03-10");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2026-03-07=5 2026-03-09=2 2026-03-10=9              | 0 | 2026-03-07=5, 2026-03-08=5, 2026-03-09=7
      1970-01-01=1 2020-01-01=10 2026-03-08=5 2062-01-01=100 | 1000 | 2026-03-08=1116, 2026-03-09=1116
      2026-03-09=5 2026-03-11=3                           | 0 | 2026-03-09=5
      2020-01-01=4                                        | 0 | 2026-03-06=4, 2026-03-07=4, 2026-03-08=4, 2026-03-09=4
      2026-03-10=4                                        | 7 | ''
      """)
  void totalsLeadUpToTheRealCount(String days, long timeless, String totals) {
    List<GroupValue> parts =
        Stream.of(days.split(" "))
            .map(
                it ->
                    new GroupValue(it.substring(0, 10), Ratio.of(Long.parseLong(it.substring(11)))))
            .toList();
    MeasuredValue answer =
        MeasuredValue.of(
                DailyRows.seriesRequest("at").series(), Ratio.of(parts.size()), ValueSource.EXACT)
            .leavingOut(timeless)
            .with(new Breakdown(List.of(), parts));
    assertThat(DailyRows.of(answer, TODAY).totalsThrough(TODAY.minusDays(1), 4))
        .hasToString("{" + totals + "}");
  }
}
