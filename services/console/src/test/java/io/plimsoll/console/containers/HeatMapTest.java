package io.plimsoll.console.containers;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.containers.ColumnMap;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeatMapTest {
  private static final LocalDate MONDAY = LocalDate.parse("2026-10-05");

  @Test
  void eachLevelHasItsOwnMarkAndOnlyMoreThanOneIsBeyondALimit() {
    List<Double> moves = List.of(0.0, 0.5, 1.0, 1.01);
    List<ColumnMap.DayMoves> days =
        IntStream.range(0, 4)
            .mapToObj(
                it -> new ColumnMap.DayMoves(MONDAY.plusDays(it), Map.of("tax", moves.get(it))))
            .toList();

    HeatMap map = HeatMap.of(new ColumnMap(List.of("tax"), days, List.of()));

    assertThat(map.rows().get(0).cells())
        .map(it -> it.level() + it.mark())
        .containsExactly("usual", "moved·", "near•", "beyond×");
    assertThat(map.headings()).containsExactly(new HeatMap.Heading("8 Oct", 4));
  }

  @Test
  void aColumnBeyondItsLimitIsNeverAmongThoseLeftOut() {
    List<String> columns = IntStream.range(0, 103).mapToObj(it -> "c" + it).toList();

    HeatMap map =
        HeatMap.of(
            new ColumnMap(
                columns, List.of(new ColumnMap.DayMoves(MONDAY, Map.of("c102", 2.0))), List.of()));

    assertThat(map.rows()).map(HeatMap.Row::column).hasSize(100).startsWith("c102", "c0");
    assertThat(map.omitted()).isEqualTo(3);
  }
}
