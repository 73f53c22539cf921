package io.plimsoll.testing.warehouse;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Tables of every kind, with months of history. They are healthy for a month from {@link #START},
 * and then each gets every fault that it can have.
 */
public final class SyntheticWarehouse {
  public static final LocalDate START = LocalDate.of(2026, 4, 30);

  /** A Monday and the first of a month, so every table has a load. */
  public static final LocalDate FIRST_FAULT = LocalDate.of(2026, 6, 1);

  /** Working days, each after a healthy one. */
  private static final List<LocalDate> FAULT_DAYS =
      IntStream.of(1, 3, 8, 10).mapToObj(FIRST_FAULT::plusDays).toList();

  public static final LocalDate END = FIRST_FAULT.plusDays(14);

  private SyntheticWarehouse() {}

  /** A kind that is loaded rarely has a table for each fault. */
  public static List<SyntheticTable> tables(long seed) {
    Random seeds = new Random(seed);
    List<SyntheticTable> tables = new ArrayList<>();
    for (TableKind kind : TableKind.values()) {
      String name = kind.name().toLowerCase(Locale.ROOT);
      LocalDate first = firstDayOf(kind, START);
      Map<LocalDate, Fault> faults = new TreeMap<>();
      for (Fault fault : kind.faults()) {
        if (kind.isRare()) {
          tables.add(
              new SyntheticTable(
                  name + "_" + (kind.faults().indexOf(fault) + 1),
                  kind,
                  seeds.nextLong(),
                  first,
                  END,
                  Map.of(FIRST_FAULT, fault)));
        } else {
          faults.put(fault == Fault.TRUNCATED ? END : FAULT_DAYS.get(faults.size()), fault);
        }
      }
      if (!faults.isEmpty()) {
        tables.add(new SyntheticTable(name, kind, seeds.nextLong(), first, END, faults));
      }
    }
    return tables;
  }

  /** One table, with history before one day and loads through another. */
  public static SyntheticTable table(
      TableKind kind, long seed, LocalDate start, LocalDate end, Map<LocalDate, Fault> faults) {
    return new SyntheticTable(
        kind.name().toLowerCase(Locale.ROOT), kind, seed, firstDayOf(kind, start), end, faults);
  }

  private static LocalDate firstDayOf(TableKind kind, LocalDate start) {
    if (kind == TableKind.STATIC) {
      return LocalDate.of(2019, 3, 1);
    }
    if (kind.loading() == TableKind.Loading.STREAMED) {
      return start.minusDays(35);
    }
    return start.minusDays(kind.isRare() ? 300 : 60);
  }
}
