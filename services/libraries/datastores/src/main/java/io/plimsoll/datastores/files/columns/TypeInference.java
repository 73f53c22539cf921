package io.plimsoll.datastores.files.columns;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.spelling.DateOrder;
import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.core.spelling.TimeFormat;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.files.values.CellKind;
import io.plimsoll.datastores.files.values.CellParser;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.files.values.NumberSpelling;
import io.plimsoll.datastores.files.values.Spelling;
import io.plimsoll.datastores.files.values.TimeSpelling;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeProblem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds how to read each column of CSV or JSON files, from the kinds of its cells. */
final class TypeInference {
  private static final Set<CellKind> IN_DOUBT =
      Set.of(
          CellKind.POINT_OR_THOUSANDS,
          CellKind.POINT_OR_ROUND_THOUSANDS,
          CellKind.COMMA_OR_THOUSANDS);

  private final SqlSession session;
  private final RawColumns cells;
  private final FileFormat format;
  private final int lastYear;
  private final Set<Character> separators;

  TypeInference(SqlSession session, RawColumns cells, FileSources files, int lastYear) {
    this.session = session;
    this.cells = cells;
    this.format = cells.sql().format();
    this.lastYear = lastYear;
    this.separators = files.separators();
  }

  /**
   * The types of those columns that have values.
   *
   * @param whole whether all rows decide. Otherwise the first do, unless they leave a doubt.
   * @param needsValues whether a column that starts empty is followed to its end
   */
  Map<Integer, CellParser> typesOf(List<Integer> places, boolean whole, boolean needsValues)
      throws SQLException {
    Map<Integer, Map<CellKind, Long>> first = cells.kinds(session, places, /* whole= */ false);
    Map<Integer, CellParser> types = decide(first, /* whole= */ false);
    List<Integer> open = new ArrayList<>();
    for (int place : places) {
      CellParser type = types.get(place);
      boolean isSettled =
          type != null
              && type.doubt() == TypeProblem.Doubt.NONE
              && !type.equals(CellParser.ONLY_NULLS);
      // What the first rows show to be text stays text.
      if (isSettled
          ? whole && !CellParser.TEXT.equals(type)
          : whole || needsValues || type != null) {
        open.add(place);
      }
    }
    types.putAll(decide(cells.kinds(session, open, /* whole= */ true), /* whole= */ true));
    return types;
  }

  List<Spelling> timeSpellings() {
    TimeFormat given = format.timeFormat();
    return Stream.of(DateOrder.values())
        .filter(order -> given == null || order == given.order())
        .<Spelling>map(order -> new TimeSpelling(order, given, lastYear))
        .toList();
  }

  private Map<Integer, CellParser> decide(Map<Integer, Map<CellKind, Long>> kinds, boolean whole)
      throws SQLException {
    Set<Integer> formatted = cells.inTimeFormat(session, List.copyOf(kinds.keySet()), whole);
    Map<Integer, CellParser> types = new HashMap<>();
    for (Map.Entry<Integer, Map<CellKind, Long>> column : kinds.entrySet()) {
      int place = column.getKey();
      Set<CellKind> values = valuesAmong(column.getValue());
      if (values.isEmpty()) {
        types.put(place, ofMarkers(column.getValue().keySet()));
      } else if (formatted.contains(place) || CellKind.times().containsAll(values)) {
        types.put(place, ofTimes(place, values, formatted.contains(place), whole));
      } else if (values.equals(Set.of(CellKind.TIME_OF_DAY))) {
        types.put(place, CellParser.of(CellType.VARCHAR, text -> text));
      } else if (isMostlySpeltTimes(column.getValue())) {
        types.put(place, CellParser.inDoubt(TypeProblem.Doubt.STRAY_AMONG_TIMES));
      } else {
        types.put(place, ofOthers(place, values, whole));
      }
    }
    return types;
  }

  private static boolean isMostlySpeltTimes(Map<CellKind, Long> counts) {
    long spelt =
        counts.getOrDefault(CellKind.SPELT_TIME, 0L)
            + counts.getOrDefault(CellKind.UNORDERED_TIME, 0L);
    return 2 * spelt
        >= valuesAmong(counts).stream().mapToLong(it -> counts.getOrDefault(it, 0L)).sum();
  }

  /** JSON has a null of its own. */
  private CellParser ofMarkers(Set<CellKind> kinds) {
    if (cells.sql().type() == FileType.JSON) {
      return CellParser.TEXT;
    }
    return kinds.contains(CellKind.NULL_WORD)
        ? CellParser.inDoubt(TypeProblem.Doubt.NULLS)
        : CellParser.ONLY_NULLS;
  }

  private CellParser ofTimes(int place, Set<CellKind> kinds, boolean isFormatted, boolean whole)
      throws SQLException {
    boolean hasOrder = kinds.contains(CellKind.UNORDERED_TIME);
    if (!isFormatted && CellKind.typeOf(kinds) != CellType.VARCHAR) {
      return CellParser.of(CellKind.typeOf(kinds), null);
    }
    List<Spelling> spellings =
        timeSpellings().stream().limit(hasOrder ? Long.MAX_VALUE : 1).toList();
    List<CellParser> fitting = respelt(place, spellings, CellKind.times(), whole);
    return fitting.size() > 1
        ? CellParser.inDoubt(TypeProblem.Doubt.DATE_ORDER)
        : fitting.stream()
            .findFirst()
            .orElse(CellParser.inDoubt(TypeProblem.Doubt.STRAY_AMONG_TIMES));
  }

  private CellParser ofOthers(int place, Set<CellKind> kinds, boolean whole) throws SQLException {
    Set<CellKind> numbers = CellKind.numbers();
    if (format.decimalMark() != null) {
      numbers.add(CellKind.QUOTED_NUMBER);
    }
    CellType plain = CellKind.typeOf(kinds);
    if (!numbers.containsAll(kinds)) {
      return plain == CellType.VARCHAR ? CellParser.TEXT : CellParser.of(plain, null);
    }
    Optional<DecimalMark> mark = markOf(kinds);
    if (mark.isEmpty()) {
      return CellParser.inDoubt(TypeProblem.Doubt.DECIMAL_MARK);
    }
    if (plain != CellType.VARCHAR
        && (mark.get() == DecimalMark.POINT
            || plain == CellType.BIGINT
            || cells.sql().type() == FileType.JSON)) {
      return CellParser.of(plain, null);
    }
    return respelt(place, List.of(new NumberSpelling(mark.get())), numbers, whole).stream()
        .findFirst()
        .orElse(CellParser.TEXT);
  }

  /** Goes by the setting, the column's own values, the other columns' and then the separator. */
  private Optional<DecimalMark> markOf(Set<CellKind> kinds) throws SQLException {
    Set<DecimalMark> own = marksProvenBy(kinds);
    if (format.decimalMark() != null) {
      return Optional.of(format.decimalMark());
    }
    if (Collections.disjoint(kinds, IN_DOUBT)) {
      return Optional.of(own.stream().findFirst().orElse(DecimalMark.POINT));
    }
    if (!own.isEmpty()) {
      // Files with different separators may have different marks too.
      return own.stream()
          .findFirst()
          .filter(it -> separators.size() <= 1 || !separators.contains(';'));
    }
    Set<DecimalMark> others = EnumSet.noneOf(DecimalMark.class);
    for (Map<CellKind, Long> other :
        cells.kinds(session, cells.places(name -> true), /* whole= */ false).values()) {
      if (CellKind.numbers().containsAll(valuesAmong(other))) {
        others.addAll(marksProvenBy(other.keySet()));
      }
    }
    // Only between semicolons is 1,2 surely a number and no list.
    if (others.contains(DecimalMark.COMMA)) {
      return Optional.of(DecimalMark.COMMA)
          .filter(it -> others.size() == 1 && separators.equals(Set.of(';')));
    }
    boolean looksGrouped =
        kinds.containsAll(Set.of(CellKind.INTEGER, CellKind.POINT_OR_ROUND_THOUSANDS));
    boolean isUsual =
        kinds.contains(CellKind.COMMA_OR_THOUSANDS)
            ? separators.equals(Set.of(',')) || (!others.isEmpty() && !separators.contains(';'))
            : !others.isEmpty() || !separators.contains(';');
    return Optional.of(DecimalMark.POINT).filter(it -> isUsual && !looksGrouped);
  }

  /** A type for each of the spellings in which all of a column is of the wanted kinds. */
  private List<CellParser> respelt(
      int place, List<Spelling> spellings, Set<CellKind> wanted, boolean whole)
      throws SQLException {
    Map<Integer, Map<CellKind, Long>> kinds =
        cells.kindsOnceRespelt(session, place, spellings, whole);
    List<CellParser> types = new ArrayList<>();
    kinds.forEach(
        (at, counts) -> {
          if (wanted.containsAll(counts.keySet())
              && counts.keySet().stream()
                  .allMatch(it -> CellKind.typeOf(Set.of(it)) != CellType.VARCHAR)) {
            types.add(CellParser.of(CellKind.typeOf(counts.keySet()), spellings.get(at)));
          }
        });
    return types;
  }

  private static Set<DecimalMark> marksProvenBy(Set<CellKind> kinds) {
    return Stream.of(DecimalMark.values())
        .filter(mark -> !Collections.disjoint(kinds, CellKind.proofOf(mark)))
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(DecimalMark.class)));
  }

  private static Set<CellKind> valuesAmong(Map<CellKind, Long> counts) {
    Set<CellKind> values = EnumSet.copyOf(counts.keySet());
    values.removeAll(CellKind.markers());
    return values;
  }
}
