package io.plimsoll.wire.topics;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordTruncatorTest {
  private static final Topic<Measurement> MEASUREMENTS =
      Topics.of("plimsoll.", io.plimsoll.schemas.ShippedSchemas.INSTANCE).measurements();
  private static final Range LIMITS = new Range(BigDecimal.TEN, null);

  @Test
  void aReadingThatFitsLosesNothing() {
    Measurement small = measurement(2, 10);

    assertThat(MEASUREMENTS.decode(MEASUREMENTS.encode(small))).isEqualTo(small);
  }

  @Test
  void oneThatDoesNotKeepsItsTotalsAndKnowsThatGroupsAreMissing() {
    Reading read = MEASUREMENTS.decode(MEASUREMENTS.encode(measurement(30, 10_000))).reading();

    assertThat(read.values())
        .hasSize(30)
        .allSatisfy(
            value -> {
              assertThat(value.decimal()).isEqualByComparingTo("10000");
              assertThat(value.breakdown().tallyOf(LIMITS).orElseThrow().count()).isEqualTo(10_000);
              assertThat(value.breakdown().kept()).isNotEmpty();
              assertThat(value.groups().whole()).isFalse();
            });
  }

  private static Measurement measurement(int series, int groups) {
    List<GroupValue> parts =
        IntStream.range(0, groups)
            .mapToObj(i -> new GroupValue("a-long-key-" + i, Ratio.of(1)))
            .toList();
    Breakdown breakdown =
        new Breakdown(List.of(new Breakdown.Tally(LIMITS, groups, parts.subList(0, 10))), parts);
    List<MeasuredValue> values =
        IntStream.range(0, series)
            .mapToObj(
                i ->
                    MeasuredValue.of(
                            Series.ROW_COUNT.groupedBy(List.of("c" + i)),
                            Ratio.of(groups),
                            ValueSource.EXACT)
                        .with(breakdown))
            .toList();
    return Measurement.of(
        new Scan(new ContainerName("lake", "t"), Trigger.LOAD, "run", 1, null),
        LocalDate.EPOCH,
        Reading.of(Instant.EPOCH, values),
        BusinessCalendar.PLAIN);
  }
}
