package io.plimsoll.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.anomalies.AnomalyView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Someone turns tracking on and walks away. */
class UnattendedTest extends SimulationFixture {
  @Test
  void over120DaysTheThreeChecksAppearOnTheirDaysWithTheLimitsThatAnImportGivesToo() {
    Random random = new Random(7);
    List<Long> counts = new ArrayList<>();
    writeRows("orders.csv", 0);
    world.apply(
        "containers: [{name: lake/orders.csv, volume_tracking: true, ai_volumetric_checks: true}]");
    Map<Integer, Integer> appearedOn = new TreeMap<>();

    for (int day = 1; day <= 120; day++) {
      counts.add(
          (day == 1 ? 0 : counts.get(day - 2)) + (day % 7 >= 5 ? 5 : 40) + random.nextInt(20));
      writeRows("orders.csv", counts.get(day - 1));
      world.advanceTo(at(day, "00:30"));

      assertThat(limits("orders.csv"))
          .as("day %d", day)
          .isEqualTo(workedOut(counts.subList(0, day - 1)));
      appearedOn.putIfAbsent(limits("orders.csv").size(), day);
    }
    assertThat(appearedOn).isEqualTo(Map.of(0, 1, 1, 8, 2, 29, 3, 113));

    world.advanceTo(at(121, "00:10"));
    world.apply(
        "containers: [{name: partner/copy, volume_tracking: true, ai_volumetric_checks: true}]");
    importCounts("copy", counts);
    assertThat(limits("copy"))
        .containsExactlyInAnyOrderElementsOf(limits("orders.csv"))
        .containsExactlyInAnyOrderElementsOf(workedOut(counts));
  }

  @Test
  void aFileExportedMondayToFridayIsQuietAtWeekendsAndLateOnAMondayWithoutOne() {
    writeRows("stock.csv", 1);
    world.apply(
        "containers: [{name: lake/stock.csv, freshness_tracking: true, ai_freshness_checks: true, schedule: '0 12 * * *'}]");

    for (int day = 1; day <= 21; day++) {
      world.advanceTo(at(day, "06:00"));
      if ((day - 1) % 7 < 5) {
        writeRows("stock.csv", day);
      }
      world.advanceTo(at(day, "12:00"));
    }
    assertThat(activeChecks("stock.csv"))
        .map(check -> check.spec().name())
        .containsExactly("ai-maximum-age");
    assertThat(anomalies()).isEmpty();

    world.advanceTo(at(22, "12:00"));

    assertThat(anomalies())
        .map(AnomalyView::message)
        .containsExactly(
            "stock.csv was last modified 3d 6h ago (2026-01-23T06:00:00Z, by its newest file time); expected at most 3d 3h.");
  }

  /**
   * The limits after these finished days, in floating point and sharing no code with the learner.
   */
  private static List<String> workedOut(List<Long> finished) {
    record Row(String name, int period, int window, int span) {}
    List<String> expected = new ArrayList<>();
    for (Row row :
        List.of(
            new Row("ai-daily-change", 1, 28, 7),
            new Row("ai-weekly-change", 7, 28, 28),
            new Row("ai-four-week-change", 28, 112, 112))) {
      int updates = finished.size() - row.span;
      if (updates < 0) {
        continue;
      }
      List<Long> window =
          finished.subList(Math.max(0, finished.size() - row.window), finished.size());
      double[] changes =
          IntStream.range(row.period, window.size())
              .mapToDouble(i -> (double) (window.get(i) - window.get(i - row.period)))
              .sorted()
              .toArray();
      double mean = DoubleStream.of(changes).average().orElseThrow();
      double deviation =
          Math.sqrt(
              DoubleStream.of(changes).map(change -> (change - mean) * (change - mean)).sum()
                  / (changes.length - 1));
      double k = updates == 0 ? 1.5 : 2 - Math.min(1, (updates - 1) / 28.0);
      expected.add(
          row.name
              + " "
              + (long) Math.floor(changes[0] - k * deviation)
              + ".."
              + (long) Math.ceil(changes[changes.length - 1] + k * deviation));
    }
    return expected;
  }
}
