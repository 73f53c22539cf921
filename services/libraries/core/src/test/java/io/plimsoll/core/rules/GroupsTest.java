package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.judge;
import static io.plimsoll.core.Fixtures.rule;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.Breaches;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupsTest {
  private static final String DAY_ON_DAY = ", group_by=shop, baselines=1d, orange=0.1, red=0.5";

  @Test
  void theValueIsTheShareOfGroupsThatBreakTheDecidingLimits() {
    Finding finding =
        judged(
            "metric=sum, fields=amount, group_by=shop, warn.min=10, fail.min=5",
            "a:1;b:7;c:10;d:20");

    assertThat(finding.outcome()).isEqualTo(Outcome.FAILED);
    assertThat(finding.value()).isEqualTo("0.25");
    assertThat(finding.message())
        .isEqualTo(
            "25% of the groups of shop in public.orders (1 of 4) misses the expected sum of amount of at least 5: a has 1.");
  }

  @ParameterizedTest(name = "{0}: {1} is {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      row_count          | a:100;b:10 a:105;b:10  | PASSED       |
      row_count          | a:100;b:10 a:105;b:12  | WARNED       | b
      row_count          | a:100;b:10 a:40;b:30   | FAILED       | b a
      row_count          | a:100;b:10 a:100       | FAILED       | b
      row_count          | a:100 a:100;b:1        | FAILED       | b
      avg, fields=amount | a:100;b:10 a:100;c:9   | PASSED       |
      avg, fields=amount | a:100 b:100            | NOT_ASSERTED |
      """)
  void eachGroupIsHeldAgainstItsOwnPastAndOnlyACountIsZeroWhenAbsent(
      String metric, String days, Outcome outcome, String worstFirst) {
    Finding finding = judged("metric=" + metric + DAY_ON_DAY, days);

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(
            Stream.ofNullable(finding.breaches())
                .flatMap(it -> it.listed().stream())
                .map(Breaches.Breach::key)
                .collect(joining(" ")))
        .isEqualTo(requireNonNullElse(worstFirst, ""));
  }

  @Test
  void theListOfGroupsIsCappedAndTheirTotalStated() {
    String before = IntStream.range(0, 500).mapToObj(i -> i + ":100").collect(joining(";"));

    Finding finding =
        judged("metric=row_count" + DAY_ON_DAY, before + " " + before.replace(":100", ":1"));

    assertThat(finding.breaches().count()).isEqualTo(500);
    assertThat(finding.breaches().listed()).hasSize(100);
    assertThat(finding.message()).contains("(500 of 500)", "and 497 more");
  }

  @Test
  void theNumberOfGroupsCanFailThoughEachGroupPasses() {
    String check = "metric=avg, fields=amount" + DAY_ON_DAY;

    assertThat(judged(check, "a:1;b:1;c:1 a:1").outcome()).isEqualTo(Outcome.PASSED);
    assertThat(judged(check + ", include_group_count=true", "a:1;b:1;c:1 a:1").message())
        .contains("count of groups", "(3 to 1)");
  }

  @Test
  void groupsThatCouldNotAllBeKeptNeverPass() {
    Assertion assertion = rule("compare", "metric=row_count" + DAY_ON_DAY).assertion();
    MeasuredValue kept = Fixtures.valueOf(assertion, "a:1");
    History past =
        Fixtures.record(
            new MemoryHistory(), kept, new ReadingTime(Fixtures.NOW, Fixtures.TODAY.minusDays(1)));
    MeasuredValue many =
        MeasuredValue.of(assertion.series(), Ratio.of(1_000_000), ValueSource.EXACT)
            .with(kept.breakdown());

    Finding finding =
        Evaluation.judge(
            assertion, Fixtures.measurement(Reading.of(Fixtures.NOW, List.of(many))), past);

    assertThat(finding.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(finding.message()).contains("1 of the 1,000,000 groups");
  }

  private static Finding judged(String properties, String days) {
    return judge(rule("compare", properties).assertion(), days);
  }
}
