package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Workspace;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** {@code plimsoll backtest} of a large file with its default check, which learns its limits. */
final class BacktestBenchmark {
  private static final int SERIES_IN_TENTH = 250;

  /** As many as a server keeps. A longer series is learned anew each week, from its last 400. */
  private static final int DAYS = 400;

  private static final int LONG_SERIES = 20;
  private static final int LONG_DAYS = 1000;
  private static final int DAYS_TO_LEARN = 21;
  private static final int PAIRS = 1;
  private static final int TARGET_SECONDS = 30;
  private static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 3);

  private BacktestBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    int tenth = Math.max(4, size.of(SERIES_IN_TENTH));
    int whole = tenth * 10;
    Workspace workspace = Workspace.create();
    PairedTimings pairs =
        PairedTimings.measure(
            0,
            PAIRS,
            pair -> backtest(workspace, whole, DAYS),
            pair -> backtest(workspace, tenth, DAYS));
    int longSeries = Math.max(4, size.of(LONG_SERIES));
    return List.of(
        new BenchmarkResult(
            Result.text("`backtest` of %,d days, in series of %d", whole * DAYS, DAYS),
            Result.text("A tenth of that: %.1f s", pairs.medianFloor()),
            Result.text("%.1f s: **%.1f times**", pairs.medianWork(), pairs.ratio()),
            "at most 10 times, and under " + TARGET_SECONDS + " s",
            pairs.ratio() <= 10 && pairs.medianWork() < TARGET_SECONDS),
        Figure.of(
            Result.text(
                "`backtest` of %,d days, in series of %,d", longSeries * LONG_DAYS, LONG_DAYS),
            backtest(workspace, longSeries, LONG_DAYS),
            "s"));
  }

  private static double backtest(Workspace workspace, int series, int days) {
    workspace.write("days.csv", file(series, days));
    return Processes.seconds(
        () -> workspace.start("backtest", "days.csv"), exit -> verify(exit, series, days));
  }

  /** Weekly seasons with noise. On the last day nothing comes. */
  private static String file(int series, int days) {
    Random noise = new Random(1);
    StringBuilder file = new StringBuilder("series,date,rows_added\n");
    for (int number = 0; number < series; number++) {
      for (int day = 0; day < days; day++) {
        double usual = (1000 + 10 * number) * (day % 7 < 5 ? 1 : 0.6);
        long rows = day == days - 1 ? 0 : Math.round(usual * (1 + 0.05 * noise.nextGaussian()));
        file.append("t" + number + "," + FIRST_DAY.plusDays(day) + "," + rows + "\n");
      }
    }
    return file.toString();
  }

  /** Each series' line gives its days, those that were judged, its alarms and the last of them. */
  private static void verify(Exit exit, int series, int days) {
    String expected =
        "t\\d+ +%d +%d +1?\\d +%s"
            .formatted(days, days - DAYS_TO_LEARN, FIRST_DAY.plusDays(days - 1));
    assertThat(exit.out().lines().filter(line -> line.matches("t\\d+ .*")))
        .hasSize(series)
        .allMatch(line -> line.matches(expected));
  }
}
