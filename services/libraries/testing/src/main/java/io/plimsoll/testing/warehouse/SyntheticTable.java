package io.plimsoll.testing.warehouse;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A made-up table. Its size, noise and hour of loading are drawn from a seed. */
public final class SyntheticTable {
  private static final int RETENTION_DAYS = 30;

  /** Rows that share their times. */
  public record Rows(LocalDateTime time, int count, LocalDateTime loadedAt) {}

  /**
   * One change to the table.
   *
   * @param keptFrom rows before this are deleted first
   * @param isLoad whether a pipeline could report it
   */
  public record Change(
      LocalDateTime at, LocalDateTime keptFrom, List<Rows> added, boolean isLoad) {}

  private final String name;
  private final TableKind kind;
  private final Map<LocalDate, Fault> faults;
  private final Random random;
  private final double size;
  private final double noise;
  private final double weekend;
  private final int loadMinute;
  private final int jitter;
  private final Deque<Change> coming = new ArrayDeque<>();
  private final List<Rows> rows = new ArrayList<>();
  private final List<Rows> unloaded = new ArrayList<>();
  private final List<LocalDateTime> lastOrders = new ArrayList<>();

  SyntheticTable(
      String name,
      TableKind kind,
      long seed,
      LocalDate first,
      LocalDate last,
      Map<LocalDate, Fault> faults) {
    this.name = name;
    this.kind = kind;
    this.faults = faults;
    this.random = new Random(seed);
    boolean isLevel =
        Set.of(TableKind.REPLACED, TableKind.SNAPSHOTS, TableKind.MOVING).contains(kind);
    this.size =
        kind.loading() == TableKind.Loading.STREAMED
            ? 500 + random.nextInt(200)
            : 150 + random.nextInt(350);
    this.noise = isLevel ? 0.01 * random.nextDouble() : 0.02 + 0.08 * random.nextDouble();
    this.weekend =
        isLevel || kind.isRare() || random.nextInt(4) == 0 ? 1 : 0.4 + 0.4 * random.nextDouble();
    this.loadMinute = 60 + random.nextInt(5 * 60);
    this.jitter = 1 + random.nextInt(45);
    List<Change> all = new ArrayList<>();
    first.datesUntil(last.plusDays(1)).forEach(day -> plan(day, all));
    all.sort(Comparator.comparing(Change::at));
    coming.addAll(all);
  }

  public String name() {
    return name;
  }

  public TableKind kind() {
    return kind;
  }

  /** By the day on which each happens. */
  public Map<LocalDate, Fault> faults() {
    return faults;
  }

  /** What it holds now. */
  public List<Rows> rows() {
    return rows;
  }

  public LocalDateTime nextChangeAt() {
    return coming.isEmpty() ? LocalDateTime.MAX : coming.getFirst().at();
  }

  /** Makes the changes that are due, and returns them. */
  public List<Change> advanceTo(LocalDateTime now) {
    List<Change> made = new ArrayList<>();
    while (!nextChangeAt().isAfter(now)) {
      Change change = coming.removeFirst();
      if (change.keptFrom().isAfter(LocalDateTime.MIN)) {
        rows.removeIf(it -> it.time().isBefore(change.keptFrom()));
      }
      rows.addAll(change.added());
      made.add(change);
    }
    return made;
  }

  /** Plans what happens on one day. */
  private void plan(LocalDate today, List<Change> changes) {
    Fault fault = faults.get(today);
    double factor = fault == null ? 1 : fault.factor();
    LocalDate day = today.minusDays(kind.lagDays());
    double count =
        size * (Weekdays.isWeekend(day) ? weekend : 1) * Math.exp(noise * random.nextGaussian());
    LocalDateTime at =
        today
            .atStartOfDay()
            .plusMinutes(loadMinute + random.nextInt(2 * jitter) - jitter)
            .plusHours(fault == Fault.LATE ? 7 : 0);
    if (fault == Fault.TRUNCATED) {
      changes.add(new Change(today.atTime(0, 10), LocalDateTime.MAX, List.of(), false));
    }
    if (kind.loading() == TableKind.Loading.STREAMED) {
      planStream(today, factor * count, fault == Fault.DEAD, changes);
      return;
    }
    if (kind == TableKind.UP_TO_THE_LOAD) {
      planUpTo(at, batch(day, 1, count, at), fault, changes);
      return;
    }
    boolean replaces = kind.loading() != TableKind.Loading.APPENDED;
    List<Rows> added =
        kind.loading() == TableKind.Loading.REBUILT
            ? customers(day, factor, at)
            : batch(day, factor, count, at);
    if (fault == Fault.MISSED || (fault == Fault.TRUNCATED && replaces) || !kind.hasRowsFor(day)) {
      return;
    }
    changes.add(new Change(at, replaces ? LocalDateTime.MAX : LocalDateTime.MIN, added, true));
  }

  private void planUpTo(
      LocalDateTime at, List<Rows> ofDay, @Nullable Fault fault, List<Change> changes) {
    unloaded.addAll(ofDay);
    List<Rows> due = unloaded.stream().filter(it -> it.time().isBefore(at)).toList();
    if (fault == Fault.MISSED) {
      return;
    }
    unloaded.removeAll(due);
    double factor = fault == null ? 1 : fault.factor();
    List<Rows> added =
        due.stream()
            .map(it -> new Rows(it.time(), (int) Math.ceil(factor * it.count()), at))
            .toList();
    changes.add(new Change(at, LocalDateTime.MIN, added, true));
  }

  private List<Rows> batch(LocalDate day, double factor, double usual, LocalDateTime at) {
    int count =
        switch (kind) {
          case HANDFUL -> 3 + random.nextInt(6);
          case ONE_ROW_A_WEEK -> 1;
          default -> (int) Math.round(factor * usual);
        };
    if (kind.type() == TableKind.TimeType.LOAD_TIME) {
      return List.of(new Rows(at, count, at));
    }
    if (Set.of(TableKind.TimeType.DATE, TableKind.TimeType.FILE_NAME, TableKind.TimeType.NONE)
        .contains(kind.type())) {
      return List.of(new Rows(day.atStartOfDay(), count, at));
    }
    int[] byHour = new int[24];
    random.ints(count, 0, kind == TableKind.STATIC ? 1 : 24).forEach(hour -> byHour[hour]++);
    return IntStream.range(0, 24)
        .filter(hour -> byHour[hour] > 0)
        .mapToObj(hour -> new Rows(day.atTime(hour, 30), byHour[hour], at))
        .toList();
  }

  private List<Rows> customers(LocalDate day, double factor, LocalDateTime at) {
    while (lastOrders.size() < size || random.nextInt(3) == 0) {
      lastOrders.add(day.atTime(12, 0));
    }
    lastOrders.replaceAll(
        time -> random.nextInt(6) == 0 ? day.atTime(random.nextInt(24), 0) : time);
    Map<LocalDateTime, Integer> counts = new TreeMap<>();
    IntStream.range(0, (int) (factor * lastOrders.size()))
        .forEach(index -> counts.merge(lastOrders.get(index % lastOrders.size()), 1, Integer::sum));
    return counts.entrySet().stream().map(it -> new Rows(it.getKey(), it.getValue(), at)).toList();
  }

  private void planStream(LocalDate today, double count, boolean dies, List<Change> changes) {
    for (int hour = 0; hour < (dies ? 9 : 24); hour++) {
      double usual = count / 24 * (1 - 0.6 * Math.cos((hour - 2) * Math.PI / 12));
      LocalDateTime at = today.atTime(hour, 59);
      Rows added =
          new Rows(
              at.minusMinutes(1),
              (int) Math.max(1, Math.round(usual + Math.sqrt(usual) * random.nextGaussian())),
              at);
      changes.add(
          new Change(
              at,
              kind == TableKind.STREAM_WITH_RETENTION
                  ? at.minusDays(RETENTION_DAYS)
                  : LocalDateTime.MIN,
              List.of(added),
              true));
    }
  }
}
