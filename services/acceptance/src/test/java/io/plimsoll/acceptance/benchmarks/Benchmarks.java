package io.plimsoll.acceptance.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Runs benchmarks by name, and prints their results as tables for {@code
 * docs/contributing/benchmarks.md}.
 */
public final class Benchmarks {
  private static final Map<String, Function<WorkloadSize, List<? extends Result>>> BY_NAME =
      new LinkedHashMap<>();

  private static final List<String> AGAINST_FLOORS =
      List.of("postgres", "parquet", "latency", "evaluator", "scale", "backtest", "command");

  static {
    BY_NAME.put("postgres", PostgresBenchmark::run);
    BY_NAME.put("parquet", ParquetBenchmark::run);
    BY_NAME.put("latency", LatencyBenchmark::run);
    BY_NAME.put("evaluator", EvaluatorBenchmark::run);
    BY_NAME.put("scale", ScaleBenchmark::run);
    BY_NAME.put("backtest", BacktestBenchmark::run);
    BY_NAME.put("command", CommandBenchmark::run);
    BY_NAME.put("learned", LearnedLoadBenchmark::run);
    BY_NAME.put("auto", AutoLoadBenchmark::run);
    BY_NAME.put("idle", IdleBenchmark::run);
    BY_NAME.put("disk", DiskBenchmark::run);
    BY_NAME.put("watch", WatchBenchmark::run);
    BY_NAME.put("http", HttpLoadsBenchmark::run);
    BY_NAME.put("columns", ColumnsBenchmark::run);
    BY_NAME.put("reference", ReferenceBenchmark::run);
    BY_NAME.put("s3", S3Benchmark::run);
    BY_NAME.put("commits", CommitsBenchmark::run);
    BY_NAME.put("pattern", PatternBenchmark::run);
    BY_NAME.put("apply", ApplyBenchmark::run);
    BY_NAME.put("groups", GroupedLearningBenchmark::run);
    BY_NAME.put("frequent", FrequentLearningBenchmark::run);
    BY_NAME.put("costs", CostsBenchmark::run);
    BY_NAME.put("start", size -> StartBenchmark.run());
    BY_NAME.put("cycle", size -> CycleBenchmark.run());
    BY_NAME.put("console", size -> ConsoleBenchmark.run());
  }

  private Benchmarks() {}

  /**
   * Takes names, {@code floors} or {@code all}, and perhaps a size such as {@code 10%}, with commas
   * between them. Exits with 1 if a target is missed.
   */
  public static void main(String... arguments) {
    List<String> names = new ArrayList<>();
    WorkloadSize size = WorkloadSize.FULL;
    for (String word : String.join(",", arguments).split(",", -1)) {
      if (word.matches("([1-9]\\d?|100)%")) {
        size = new WorkloadSize(Integer.parseInt(word.replace("%", "")));
      } else if (word.equals("all")) {
        names.addAll(BY_NAME.keySet());
      } else {
        names.addAll(word.equals("floors") ? AGAINST_FLOORS : List.of(word));
      }
    }
    if (names.isEmpty() || !BY_NAME.keySet().containsAll(names)) {
      System.err.println(
          "Choose all, floors or any of "
              + String.join(",", BY_NAME.keySet())
              + ", and perhaps a size such as 10%.");
      System.exit(2);
    }
    List<Result> results = new ArrayList<>();
    boolean broken = false;
    for (String name : names) {
      long start = System.nanoTime();
      try {
        List<? extends Result> own = BY_NAME.get(name).apply(size);
        results.addAll(own);
        own.forEach(it -> System.err.println(it.tableRow()));
        System.err.printf("%s took %.0f s%n", name, (System.nanoTime() - start) / 1e9);
      } catch (RuntimeException | AssertionError e) {
        broken = true;
        System.err.println(name + " failed, and gives no figure:");
        e.printStackTrace();
      }
    }
    System.out.printf(
        "%nJava %s, %d processors, %d%% of the full size%n",
        Runtime.version(), Runtime.getRuntime().availableProcessors(), size.percent());
    print(results, BenchmarkResult.class, "Work", "Floor", "Measured", "Target");
    print(results, Figure.class, "Figure", "Measured", "Target");
    System.exit(broken ? 2 : results.stream().anyMatch(Result::missesTarget) ? 1 : 0);
  }

  private static void print(List<Result> results, Class<? extends Result> kind, String... columns) {
    List<Result> rows = results.stream().filter(kind::isInstance).toList();
    if (!rows.isEmpty()) {
      System.out.printf(
          "%n| %s |%n|%s%n", String.join(" | ", columns), " --- |".repeat(columns.length));
      rows.forEach(row -> System.out.println(row.tableRow()));
    }
  }
}
