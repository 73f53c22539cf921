package io.plimsoll.console.anomalies;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.core.input.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of an anomaly's details, as its page shows it. */
public record DetailPanel(
    String severity, String sentence, @Nullable String sql, @Nullable TrendChart chart) {
  static List<DetailPanel> allOf(AnomalyView anomaly) {
    return anomaly.details().stream()
        .map(
            it ->
                new DetailPanel(
                    it.severe() ? "failed" : "warned",
                    Text.shortened(anomaly.container()) + " " + it.clause(),
                    it.sql(),
                    it.trend() == null ? null : TrendChart.of(it.trend())))
        .toList();
  }
}
