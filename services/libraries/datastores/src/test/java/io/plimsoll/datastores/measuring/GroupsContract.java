package io.plimsoll.datastores.measuring;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.verdicts.Outcome;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How an aggregate is taken for each group. */
public abstract class GroupsContract extends Suite {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      group_size         | 2..2     | INCLUSIVE | 4 | a=3;c=1
      sum n              | 0..6     | INCLUSIVE | 3 | b=-5;NULL=7
      sum n              | -5..7    | EXCLUSIVE | 3 | NULL=7;b=-5
      sum n              | 4..4     | OUTSIDE   | 3 | a=4
      avg n              | ..1.33   | INCLUSIVE | 3 | NULL=3.5;a=4/3
      avg n              | -2.5..3.5 | INCLUSIVE | 3 | ''
      min n              | 2..      | INCLUSIVE | 3 | b=-5;a=1
      null_ratio n       | ..0.5    | INCLUSIVE | 4 | c=1
      duplicate_count n  | ..0      | INCLUSIVE | 4 | a=1;c=1
      match_ratio: n > 1 | 0.34..   | INCLUSIVE | 4 | b=0;c=0;a=1/3
      """)
  void theGroupsThatBreakALimitAreCountedAndListedWorstFirst(
      String metric, String ends, Range.Ends kind, long groups, String worst) throws Exception {
    ReadTarget target =
        fill(
            "id bigint, k text, n bigint",
            "1,a,1;2,a,1;3,a,2;4,b,-5;5,b,0;6,NULL,3;7,NULL,4;8,c,NULL;9,d,9");
    Range limits = new Range(range(ends).min(), range(ends).max(), kind);
    Series series = series(metric).where("id < 9").groupedBy(List.of("k"));
    MeasuredValue value =
        measure(target, new SeriesRequest(series, List.of(range("..1000"), limits), false));
    Breakdown.Tally tally = value.breakdown().tallyOf(limits).orElseThrow();

    assertThat(value.decimal().longValueExact()).isEqualTo(groups);
    assertThat(shown(tally.worst()).split(";")).containsExactlyInAnyOrder(worst.split(";"));
    assertThat(tally.worst())
        .hasSize((int) tally.count())
        .isSortedAccordingTo(
            comparing((GroupValue part) -> limits.excess(part.value())).reversed());
    assertThat(value.breakdown().tallies().get(0).count()).isZero();
    assertThat(value.breakdown().kept()).isEmpty();
  }

  @Test
  void aShareThatEqualsItsLimitPasses() throws Exception {
    Series series = series("match_ratio: n < 7").groupedBy(List.of("k"));
    ReadTarget target =
        fill(
            "k text, n bigint",
            IntStream.range(0, 100).mapToObj(n -> "a," + n).collect(joining(";")));
    assertThat(judge(target, series, range("0.07..0.07")).outcome()).isEqualTo(Outcome.PASSED);
  }

  @Test
  void noTwoGroupsShareAKeyAndNoKeyIsLong() throws Exception {
    String page = "x".repeat(3000);
    List<List<String>> rows =
        List.of(
            List.of("1", "NULL", "a"),
            List.of("2", "NULL", "a"),
            List.of("3", "null", "a"),
            List.of("4", "a, b", "c"),
            List.of("5", "a", "b, c"),
            List.of("6", page + "1", "a"),
            List.of("7", page + "2", "a"));
    ReadTarget target =
        engine().fill(new Table(List.of("id", "k", "l"), List.of("bigint", "text", "text"), rows));
    List<GroupValue> kept = kept(target, series("group_size").groupedBy(List.of("k", "l")));

    assertThat(shown(kept))
        .startsWith("NULL, a=2;")
        .contains("'a, b', c=1", "a, 'b, c'=1", "null, a=1");
    assertThat(kept)
        .extracting(GroupValue::key)
        .hasSize(6)
        .doesNotHaveDuplicates()
        .allMatch(key -> key.length() < 200);
  }

  @Test
  void aNumberOrADateIsItsOwnKey() throws Exception {
    ReadTarget target = fill("k numeric, d date", "1.50,2026-03-04;1.5,2026-03-04;100,2026-03-05");
    assertThat(shown(kept(target, series("group_size").groupedBy(List.of("k", "d")))))
        .isEqualTo("1.5, 2026-03-04=2;100, 2026-03-05=1");
  }

  @Test
  void noGroupIsNotAsserted() throws Exception {
    Series series = series("sum x").groupedBy(List.of("k")).where("k = 'z'");

    assertThat(judge(fill("k text, x float8", "a,1"), series, range("0..")).outcome())
        .isEqualTo(Outcome.NOT_ASSERTED);
  }

  @TestFactory
  Stream<DynamicTest> aGroupThatIsNotFiniteIsAnError() {
    Series series = series("sum x").groupedBy(List.of("k"));
    return eachHeld(
        Stream.of("Infinity"),
        value ->
            assertThat(
                    judge(fill("k text, x float8", "a,1;a,2;b," + value), series, range("0.."))
                        .outcome())
                .isEqualTo(Outcome.ERROR));
  }

  @Test
  void manyChecksOnOneSeriesEachGetTheirTally() throws Exception {
    ReadTarget target = fill("k text, n bigint", "a,50;b,105");
    List<Range> limits = IntStream.range(0, 110).mapToObj(max -> range(".." + max)).toList();
    assertThat(
            measure(
                    target,
                    new SeriesRequest(series("sum n").groupedBy(List.of("k")), limits, false))
                .breakdown()
                .tallies())
        .hasSize(110)
        .allMatch(
            tally ->
                tally.count()
                    == IntStream.of(50, 105)
                        .filter(sum -> sum > tally.limits().max().intValue())
                        .count());
  }

  @Test
  void upToAMillionGroupsAreAllJudgedAndFewAreSent() throws Exception {
    int groups = engine().manyGroups();
    Series series = series("max n").groupedBy(List.of("n"));
    MeasuredValue value =
        measure(
            engine().count(groups),
            new SeriesRequest(series, List.of(range(".." + (groups / 4 * 3 - 1))), true));
    Breakdown.Tally tally = value.breakdown().tallies().get(0);

    assertThat(value.decimal().intValueExact()).isEqualTo(groups);
    assertThat(tally.count()).isEqualTo(groups / 4);
    assertThat(tally.worst()).hasSize(Breakdown.MAX_LISTED);
    assertThat(shown(tally.worst()))
        .isEqualTo(
            IntStream.rangeClosed(1, 100)
                .mapToObj(back -> (groups - back) + "=" + (groups - back))
                .collect(joining(";")));
    assertThat(value.breakdown().kept()).hasSize(Breakdown.MAX_KEPT);
  }

  private List<GroupValue> kept(ReadTarget target, Series series) {
    return measure(target, new SeriesRequest(series, List.of(), true)).breakdown().kept();
  }
}
