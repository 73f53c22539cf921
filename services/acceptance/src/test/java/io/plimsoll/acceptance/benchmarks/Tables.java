package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.schemas.events.Baseline;
import io.plimsoll.schemas.events.BaselineKind;
import io.plimsoll.schemas.events.Calendar;
import io.plimsoll.schemas.events.Category;
import io.plimsoll.schemas.events.CheckDefinition;
import io.plimsoll.schemas.events.Comparison;
import io.plimsoll.schemas.events.DayValue;
import io.plimsoll.schemas.events.Ends;
import io.plimsoll.schemas.events.MeasuredValue;
import io.plimsoll.schemas.events.Measurement;
import io.plimsoll.schemas.events.Outcome;
import io.plimsoll.schemas.events.Range;
import io.plimsoll.schemas.events.Scan;
import io.plimsoll.schemas.events.ScanResult;
import io.plimsoll.schemas.events.Series;
import io.plimsoll.schemas.events.Trigger;
import io.plimsoll.schemas.events.ValueSource;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The workload and its model: numbered tables with three volumetric checks, which gain 50 rows in
 * one load a day. After the calm days, one load in a hundred brings nothing and fails.
 */
record Tables(int calmDays) {
  private static final String DATASTORE = "partner";
  private static final String STEM = "sales.orders_";
  private static final int GROWTH = 50;
  private static final int STALLS_EVERY = 100;
  private static final int WEEK = 7;
  private static final Series ROWS = Series.newBuilder().setMetric("row_count").build();

  private static final List<CheckDefinition> CHECKS =
      List.of(
          check(1, "not-empty", Comparison.VALUE, 0, "1", null),
          check(2, "daily-growth", Comparison.DIFFERENCE, 1, "30", "70"),
          check(3, "weekly-growth", Comparison.PERCENTAGE, WEEK, "0", null));

  static String fullName(int table) {
    return DATASTORE + "/" + STEM + table;
  }

  /** The same checks, as a file for {@code apply}. */
  static String checksOf(int tables) {
    return IntStream.range(0, tables)
        .mapToObj(
            table ->
                """
                  - name: %s
                    checks:
                      - {name: not-empty, rule: volumetric, properties: {comparison: Absolute Value, min: 1}}
                      - {name: daily-growth, rule: volumetric, properties: {comparison: Absolute Change, min: 30, max: 70}}
                      - {name: weekly-growth, rule: volumetric, properties: {comparison: Percentage Change, window_size: 7, min: 0}}
                """
                    .formatted(fullName(table)))
        .collect(Collectors.joining("", "containers:\n", ""));
  }

  static int tableOf(Scan scan) {
    return Integer.parseInt(scan.getContainer().substring(STEM.length()));
  }

  static int dayOf(Scan scan) {
    return Integer.parseInt(scan.getId());
  }

  long rows(int table, int day) {
    int stalls = day <= calmDays ? 0 : (day - calmDays + table % STALLS_EVERY) / STALLS_EVERY;
    return 10_000 + (long) GROWTH * (day - stalls);
  }

  /** The load as a pipeline reports it. */
  Json event(int table, int day) {
    return Json.of("{}")
        .with("datastore", DATASTORE)
        .with("container", STEM + table)
        .with("load_id", Integer.toString(day))
        .with("occurred_at", Days.at(day, "06:00").toString())
        .with("total_rows", rows(table, day));
  }

  /** The load as the measurer hands it on. */
  Measurement measurement(int table, int day) {
    MeasuredValue count =
        new MeasuredValue(
            ROWS,
            Long.toString(rows(table, day)),
            null,
            ValueSource.REPORTED,
            0L,
            List.of(),
            List.of(),
            null,
            null);
    return new Measurement(
        new Scan(DATASTORE, STEM + table, Trigger.LOAD, Integer.toString(day), 1L, null),
        Days.at(day, "06:00"),
        Days.day(day),
        List.of(count),
        List.of(),
        null,
        true,
        null,
        1L,
        CHECKS,
        "UTC",
        List.of());
  }

  /** Fails unless the verdict has the outcome and the baselines that its history calls for. */
  void verify(ScanResult verdict) {
    int table = tableOf(verdict.getScan());
    int day = dayOf(verdict.getScan());
    boolean stalled = day > 1 && rows(table, day) == rows(table, day - 1);
    assertThat(verdict.getOutcome())
        .as("%s", verdict)
        .isEqualTo(stalled ? Outcome.FAILED : day <= WEEK ? Outcome.NOT_ASSERTED : Outcome.PASSED);
    assertThat(verdict.getResults())
        .map(it -> it.getFinding().getBaseline())
        .containsExactlyInAnyOrder(null, countOn(table, day - 1), countOn(table, day - WEEK));
  }

  private String countOn(int table, int day) {
    return day < 1 ? null : Long.toString(rows(table, day));
  }

  private static CheckDefinition check(
      long id, String name, Comparison comparison, int days, String min, String max) {
    return CheckDefinition.newBuilder()
        .setId(id)
        .setRevision(1)
        .setName(name)
        .setRule("volumetric")
        .setCategory(Category.METADATA)
        .setSeries(ROWS)
        .setComparison(comparison)
        .setBaselines(
            days == 0
                ? List.of()
                : List.of(
                    new Baseline(
                        BaselineKind.UNBROKEN_DAYS_AGO, days, Calendar.UTC_DAY, DayValue.AVERAGE)))
        .setFail(new Range(min, max, Ends.INCLUSIVE))
        .build();
  }
}
