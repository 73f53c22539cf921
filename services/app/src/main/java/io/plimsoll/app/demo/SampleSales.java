package io.plimsoll.app.demo;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** The lines of the shop's sales, a day at a time. They are the same on whatever date they fall. */
final class SampleSales {
  static final String HEADER = "id,sale_date,country,channel,amount\n";

  private static final List<String> COUNTRIES = List.of("US", "US", "US", "DE", "GB", "FR");
  private static final List<String> CHANNELS = List.of("web", "web", "app", "store");

  private final Random random = new Random(1876);
  private int lastId;

  String inDollars(LocalDate day) {
    return lines(day, 2);
  }

  String inCents(LocalDate day) {
    return lines(day, 0);
  }

  private String lines(LocalDate day, int decimals) {
    StringBuilder lines = new StringBuilder();
    for (int left = SampleShop.USUAL_LOAD - 10 + random.nextInt(21); left > 0; left--) {
      long cents = Math.round(4_000 * Math.exp(0.5 * random.nextGaussian()));
      lines.append(++lastId).append(',').append(day).append(',');
      lines.append(anyOf(COUNTRIES)).append(',').append(anyOf(CHANNELS)).append(',');
      lines.append(BigDecimal.valueOf(cents, decimals)).append('\n');
    }
    return lines.toString();
  }

  private String anyOf(List<String> values) {
    return values.get(random.nextInt(values.size()));
  }
}
