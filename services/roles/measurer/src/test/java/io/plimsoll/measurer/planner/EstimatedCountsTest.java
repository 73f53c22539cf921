package io.plimsoll.measurer.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.rules.RuleComparison;
import io.plimsoll.core.rules.VolumetricRule;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.scans.UnaccountedRows;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatedCountsTest {
  private static final Range LIMITS = new Range(BigDecimal.ONE, null);
  private static final Instant NOW = Instant.parse("2026-03-04T06:00:00Z");

  @ParameterizedTest(name = "{0}, blocking {1}")
  @CsvSource({
    "fixed, true, ESTIMATE, 1",
    "fixed, false, ESTIMATE, 0",
    "warning, true, ESTIMATE, 0",
    "filtered, true, ESTIMATE, 0",
    "change, true, EXACT, 0",
    "change, false, ESTIMATE, 0",
    "dynamic, true, EXACT, 0",
    "unaccounted, true, EXACT, 0"
  })
  void rowsAreCountedOnlyWhereAnEstimateCouldBlock(
      String kind, boolean blocking, CountSource source, int limits) {
    ContainerName orders = new ContainerName("warehouse", "orders");
    Check check =
        new Check(
            new CheckReference(1, new Revision(1), kind, "metric"),
            Category.METADATA,
            blocking,
            List.of(),
            null,
            assertion(kind),
            null);
    ContainerSettings settings =
        ContainerSettings.from(Fields.of(Map.of("count", "estimate", "volume_tracking", true)));
    Monitor monitor =
        new Monitor(orders, new Revision(1), settings, List.of(check), List.of(), List.of());
    Load load = new Load(new Scan(orders, Trigger.LOAD, "a", 1, null), NOW, null, 5L, null, false);
    ReadingPlan plan =
        new ReadingPlan(load, monitor, DatastoreKind.DATABASE, ContainerState.NEW, null, NOW);

    assertThat(plan.settingsToRead().count()).isEqualTo(source);
    assertThat(plan.readingRequest().seriesRequests())
        .flatMap(SeriesRequest::limits)
        .hasSize(limits);
  }

  private static Assertion assertion(String kind) {
    return switch (kind) {
      case "fixed" -> bounding(Series.ROW_COUNT);
      case "filtered" -> bounding(Series.ROW_COUNT.where("paid"));
      case "unaccounted" -> bounding(UnaccountedRows.SERIES);
      case "warning" -> new Assertion(Series.ROW_COUNT, Comparison.VALUE, List.of(), LIMITS, null);
      case "dynamic" -> Assertion.dynamic(Series.ROW_COUNT, Sensitivity.DEFAULT);
      default ->
          new VolumetricRule(RuleComparison.ABSOLUTE_CHANGE, 1, LIMITS, DayValue.AVERAGE)
              .assertion();
    };
  }

  private static Assertion bounding(Series series) {
    return new Assertion(series, Comparison.VALUE, List.of(), null, LIMITS);
  }
}
