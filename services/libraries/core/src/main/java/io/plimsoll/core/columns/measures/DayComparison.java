package io.plimsoll.core.columns.measures;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.columns.ColumnMoves;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** One day's rows against those of the days before it. */
public final class DayComparison {
  /** A move that goes less far beyond its limit only warns. */
  private static final double GROSS = 1.25;

  /** Rows are as usual within about this share. */
  private static final double AS_USUAL = 0.25;

  private final DayProfile day;
  private final long rows;
  private final UsualHours hours;
  private final Tolerance tolerance;
  private final double usualRows;
  private final List<Move> moves = new ArrayList<>();

  /**
   * Takes every measure.
   *
   * @param earlier none of them faulty
   */
  public DayComparison(DayProfile day, long rows, List<PastDay> earlier, Sensitivity sensitivity) {
    this.day = day;
    this.rows = rows;
    NavigableMap<LocalDate, DayProfile> profiles = new TreeMap<>();
    earlier.forEach(it -> profiles.put(it.day(), it.profile()));
    this.hours = new UsualHours(profiles);
    this.tolerance =
        Tolerance.of(earlier.stream().map(PastDay::greatestMove).toList(), sensitivity);
    this.usualRows = usualRows(earlier);
    List<Measure> measures = new ArrayList<>(hours.measuresOf(day));
    Measure.of(
            MeasureType.DUPLICATES,
            null,
            null,
            day,
            profiles,
            it -> Estimate.ofShare((double) (it.rows() - it.distinctRows()), (double) it.rows()))
        .ifPresent(measures::add);
    day.columns().forEach(column -> measures.addAll(ColumnMeasures.of(column, day, profiles)));
    measures.forEach(it -> moves.add(new Move(it, Math.log(rows / usualRows))));
  }

  /** The day, as later ones are to see it. */
  public PastDay asPast() {
    return new PastDay(day, rows, greatest(Tolerance.NEUTRAL), greatest(tolerance) > 1);
  }

  /** Whether it has hours or segments, and each has its usual share of the rows. */
  public boolean isEven() {
    return greatest(tolerance) < 1
        && moves.stream()
            .anyMatch(it -> it.type() == MeasureType.GAP || it.type() == MeasureType.SEGMENT)
        && moves.stream()
            .allMatch(it -> it.type().effectOnRows() == 0 || it.score(tolerance) < 0.6);
  }

  public ColumnMoves byColumn() {
    Map<String, Double> greatest = new LinkedHashMap<>();
    for (Move move : moves) {
      String column = move.measure().column();
      if (column != null) {
        greatest.merge(column, move.score(tolerance), Math::max);
      }
    }
    return new ColumnMoves(day.day(), greatest, moves.isEmpty() ? null : isEven());
  }

  /**
   * What is beyond its limits: one detail for each column, the likeliest cause first. Rows that are
   * lost or repeated move other columns too, so they lead.
   */
  public List<Detail> details(DetailContext context) {
    Map<Object, Move> causes = new LinkedHashMap<>();
    List<Move> beyond = moves.stream().filter(it -> it.score(tolerance) > 1).toList();
    beyond.stream()
        .sorted(comparing(Move::type).thenComparing(it -> -it.score(tolerance)))
        .forEach(it -> causes.putIfAbsent(subjectOf(it), it));
    Map<Object, Double> scores = new HashMap<>();
    beyond.forEach(it -> scores.merge(subjectOf(it), it.score(tolerance), Math::max));
    return causes.values().stream()
        .sorted(
            Comparator.<Move, Boolean>comparing(it -> it.type().effectOnRows() == 0)
                .thenComparing(it -> -scores.getOrDefault(subjectOf(it), 0.0)))
        .limit(Detail.MOST)
        .map(it -> detailOf(it, scores.getOrDefault(subjectOf(it), 0.0), context))
        .toList();
  }

  private Detail detailOf(Move move, double score, DetailContext context) {
    Measure measure = move.measure();
    Detail.Trend trend = move.trend(tolerance);
    MoveWording wording = new MoveWording(measure, trend, day, rows, usualRows, context);
    String clause =
        switch (move.type()) {
          case GAP -> wording.ofGap(hours.longestGap(day));
          case ABSENT, SEGMENT -> wording.ofSegment(othersAreAsUsual(measure, trend));
          default -> wording.ofColumn();
        };
    boolean severe =
        score >= GROSS
            || move.type() == MeasureType.ABSENT
            || move.type() == MeasureType.NEW_VALUES;
    return new Detail(
        move.type().name().toLowerCase(Locale.ROOT),
        measure.column(),
        measure.value(),
        day.day(),
        severe,
        "for " + Wording.day(day.day()) + clause,
        context.sqlOf(measure, trend, day),
        trend);
  }

  /**
   * Whether the rows of the column's other values are about as many as ever, and all still there.
   */
  private boolean othersAreAsUsual(Measure segment, Detail.Trend trend) {
    double others = rows * (1 - trend.observed()) / (usualRows * (1 - trend.usual()));
    return Math.abs(Math.log(others)) < AS_USUAL
        && moves.stream()
            .filter(it -> it.type() == MeasureType.ABSENT || it.type() == MeasureType.SEGMENT)
            .filter(it -> Objects.equals(it.measure().column(), segment.column()))
            .filter(it -> !Objects.equals(it.measure().value(), segment.value()))
            .allMatch(it -> hasUsualRows(it.trend(tolerance)));
  }

  private boolean hasUsualRows(Detail.Trend share) {
    double usual = share.usual() * usualRows;
    return Math.abs(share.observed() * rows - usual) < AS_USUAL * usual + 2 * Math.sqrt(usual);
  }

  /** The median of the same weekday, if that has been seen twice. */
  private double usualRows(List<PastDay> earlier) {
    List<PastDay> alike =
        earlier.stream().filter(it -> it.day().getDayOfWeek() == day.day().getDayOfWeek()).toList();
    long[] sorted =
        (alike.size() < 2 ? earlier : alike).stream().mapToLong(PastDay::rows).sorted().toArray();
    return sorted.length == 0
        ? (double) rows
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
  }

  private double greatest(Tolerance under) {
    return moves.stream().mapToDouble(it -> it.score(under)).max().orElse(0);
  }

  private static Object subjectOf(Move move) {
    return requireNonNullElse(
        move.measure().column(), move.type() == MeasureType.HOURS ? MeasureType.GAP : move.type());
  }
}
