package io.plimsoll.app.demo;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A small shop's nightly exports: CSV files that have each grown by about 200 rows a day. */
final class SampleShop {
  static final String CHECKS = "checks.yaml";
  static final List<String> TABLES = List.of("orders", "payments", "shipments", "signups");

  /** Its export has not run for three nights. */
  static final String STALE_TABLE = "stock";

  static final String TOTALS_TABLE = "totals";

  /** Each night brings the day before's rows. */
  static final String SALES_TABLE = "sales";

  static final int USUAL_LOAD = 200;

  private static final int HISTORY_DAYS = 35;
  private static final String HEADER = "id,day,amount\n";

  private final Path folder;
  private final LocalDate today;
  private final Random random = new Random(1876);
  private final SampleSales sales = new SampleSales();
  private final Map<String, Integer> rows = new HashMap<>();

  SampleShop(Path folder, Clock clock) {
    this.folder = folder;
    this.today = LocalDate.ofInstant(clock.instant(), UTC);
  }

  Map<String, String> settings() {
    return Map.of(
        "plimsoll.datastores.lake.path",
        folder.resolve("lake").toString(),
        "plimsoll.datastores.partner.push",
        "true");
  }

  /** Writes the files as they stood last night, their past row counts, and the checks. */
  void write() throws IOException {
    Files.createDirectories(folder.resolve("lake"));
    try (InputStream checks =
        requireNonNull(SampleShop.class.getResourceAsStream("/demo/" + CHECKS))) {
      Files.copy(checks, checksFile());
    }
    for (String table : TABLES) {
      Files.writeString(dataFile(table), HEADER);
      StringBuilder history = new StringBuilder("date,value\n");
      for (int ago = HISTORY_DAYS; ago > 0; ago--) {
        append(table, today.minusDays(ago), USUAL_LOAD - 20 + random.nextInt(41));
        history.append(today.minusDays(ago)).append(',').append(rows.get(table)).append('\n');
      }
      Files.writeString(historyFile(table), history);
    }
    Files.writeString(dataFile(STALE_TABLE), HEADER);
    append(STALE_TABLE, today.minusDays(3), USUAL_LOAD);
    StringBuilder pastSales = new StringBuilder(SampleSales.HEADER);
    for (int ago = HISTORY_DAYS; ago > 0; ago--) {
      pastSales.append(sales.inDollars(today.minusDays(ago + 1L)));
    }
    Files.writeString(dataFile(SALES_TABLE), pastSales);
    refreshTotals();
  }

  /** What the job that sums up the shop does, several times a day. */
  void refreshTotals() {
    try {
      Files.writeString(
          dataFile(TOTALS_TABLE),
          "name,total\nrevenue," + (20_000 + random.nextInt(1_500)) + "\nrefunds,310\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What tonight's pipeline does. */
  void load(String table, int count) {
    append(table, today, count);
  }

  /** What tonight's pipeline does, after a change to the units of its source. */
  void loadSalesInCents() {
    append(SALES_TABLE, sales.inCents(today.minusDays(1)));
  }

  Path checksFile() {
    return folder.resolve(CHECKS);
  }

  Path historyFile(String table) {
    return folder.resolve(table + "-history.csv");
  }

  static String container(String table) {
    return "lake/" + table + ".csv";
  }

  private Path dataFile(String table) {
    return folder.resolve("lake").resolve(table + ".csv");
  }

  private void append(String table, LocalDate day, int count) {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < count; i++) {
      lines.append(rows.merge(table, 1, Integer::sum)).append(',').append(day).append(',');
      lines.append(BigDecimal.valueOf(500 + random.nextInt(20_000), 2)).append('\n');
    }
    append(table, lines.toString());
  }

  private void append(String table, String lines) {
    try {
      Files.writeString(dataFile(table), lines, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
