package io.plimsoll.console.anomalies;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.verdicts.DetailView;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrendChartTest {
  @Test
  void aHundredfoldSizeIsDrawnOnALogScale() {
    List<DetailView.PastValue> past =
        List.of(new DetailView.PastValue(LocalDate.parse("2026-10-05"), 50));

    TrendChart chart =
        TrendChart.of(new DetailView.TrendView(false, 5_000.4, 50, null, 500.0, past));

    assertThat(List.of(chart.observedY(), chart.limitsY(), chart.usualY()))
        .containsExactly(6.0, 36.0, 66.0);
    assertThat(List.of(chart.observed(), chart.limits(), chart.span()))
        .containsExactly("5,000", "up to 500", "Since Mon 5 Oct, on a log scale");
  }

  @Test
  void aShareWithNoPastIsAPercentage() {
    TrendChart chart =
        TrendChart.of(new DetailView.TrendView(true, 0.4, 0, 0.0, 0.01234, List.of()));

    assertThat(List.of(chart.observed(), chart.usual(), chart.limits(), chart.span()))
        .containsExactly("40%", "0%", "0% to 1.23%", "No earlier days");
  }
}
