package io.plimsoll.testing.warehouse;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Made-up orders with several columns, a day at a time. The same day always gives the same rows.
 */
public final class Orders {
  public static final List<String> COLUMNS =
      List.of("id", "ordered_at", "country", "status", "amount", "email", "coupon");

  private static final List<String> COUNTRIES =
      List.of("US", "US", "US", "US", "DE", "DE", "GB", "GB", "FR", "JP");
  private static final List<String> STATUSES =
      List.of("paid", "paid", "paid", "shipped", "refunded");

  private Orders() {}

  /** About 300 rows by column name, which may be changed. Empty text is NULL. */
  public static List<Map<String, String>> of(LocalDate day) {
    Random random = new Random(new Random(day.toEpochDay()).nextLong());
    List<Map<String, String>> rows = new ArrayList<>();
    for (int left = 285 + random.nextInt(30); left > 0; left--) {
      List<String> values =
          List.of(
              String.valueOf(day.toEpochDay() * 1000 + left),
              day.atStartOfDay(ZoneOffset.UTC)
                  .plusSeconds(random.nextInt(86_400))
                  .toInstant()
                  .toString(),
              COUNTRIES.get(random.nextInt(COUNTRIES.size())),
              STATUSES.get(random.nextInt(STATUSES.size())),
              String.format(Locale.ROOT, "%.2f", 40 * Math.exp(0.7 * random.nextGaussian())),
              "buyer" + random.nextInt(40) + "@example.com",
              random.nextInt(5) == 0 ? "SAVE" + random.nextInt(3) : "");
      Map<String, String> row = new LinkedHashMap<>();
      IntStream.range(0, COLUMNS.size()).forEach(at -> row.put(COLUMNS.get(at), values.get(at)));
      rows.add(row);
    }
    return rows;
  }

  /** Without a header. */
  public static String csv(List<Map<String, String>> rows) {
    return rows.stream().map(row -> String.join(",", row.values()) + "\n").collect(joining());
  }
}
