package io.plimsoll.datastores.aggregates.columns;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.columns.Categories;
import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.aggregates.timeline.Candidates;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TimeValues;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers one {@link ProfileQuery}: in two statements, or in more if one of them fails or would be
 * too long.
 */
public final class ProfileReader {
  /** The answer where there is no row to read. */
  public static final ProfileResult NO_ROWS =
      new ProfileResult(List.of(), List.of(), "", Map.of(), Map.of());

  private static final int DAYS_WITH_SQL = 7;

  private final SqlSession session;
  private final RowSource source;
  private final ProfileQuery query;
  private final ZoneId zone;
  private final boolean listsValues;
  private final StatisticsSql selects;
  private final ProfileBuilder found = new ProfileBuilder();
  private final List<String> notes = new ArrayList<>();
  private final StringJoiner statements = new StringJoiner(";\n\n");

  /** The source must have all its columns. Unless it lists values, no column is a category. */
  public ProfileReader(
      SqlSession session, RowSource source, ProfileQuery query, ZoneId zone, boolean listsValues) {
    this.session = session;
    this.source = source;
    this.query = query;
    this.zone = zone;
    this.listsValues = listsValues;
    selects = new StatisticsSql(session.syntax());
  }

  /**
   * Throws only if the source cannot be read at all.
   *
   * @param leftOut the names of columns that are not the rows' own
   * @param skipsRows whether the source can pass over the rows outside a range without reading them
   */
  public ProfileResult read(Set<String> leftOut, boolean skipsRows) throws SQLException {
    if (query.days().isEmpty()) {
      return NO_ROWS;
    }
    try {
      session.require(Feature.SUMMARIES);
      String name = query.timeColumn();
      DayRanges ranges =
          name == null ? null : new DayRanges(session.syntax(), timeColumn(name), query, zone);
      if (ranges == null) {
        notes.add("With no time column, summarising the columns costs a full pass over the rows.");
      } else if (!skipsRows || ranges.ofAllDays().isEmpty()) {
        notes.add(
            "No index or partition can find a day's rows by %s, so summarising the columns costs a full pass."
                .formatted(Text.quoted(ranges.time().name())));
      }
      return read(ranges, leftOut);
    } catch (SeriesException e) {
      return ProfileResult.failed(requireNonNull(e.getMessage()));
    }
  }

  private ProfileResult read(@Nullable DayRanges ranges, Set<String> leftOut) throws SQLException {
    Sampling sampling =
        Sampling.of(
            ranges == null ? query.days().tailMap(query.days().lastKey(), true) : query.days());
    if (sampling.isNeeded()) {
      notes.add(sampling.note());
    }
    DayRows rows = new DayRows(session.syntax(), source, ranges, sampling);
    Predicate<SourceColumn> isLeftOut =
        column ->
            leftOut.contains(column.name()) || (ranges != null && column.equals(ranges.time()));
    List<ProfiledColumn> columns =
        readStatistics(rows, ProfiledColumn.choose(source, isLeftOut, query.excluded(), notes));
    var unused =
        inHalves(
            columns.stream().filter(this::isCategory).toList(),
            some -> readValues(rows, some),
            "The values of %s were not listed. %s");

    Map<LocalDate, String> rowsSql = new TreeMap<>();
    sampling.days().descendingKeySet().stream()
        .limit(DAYS_WITH_SQL)
        .forEach(day -> rowsSql.put(day, rows.of(day)));
    Map<String, String> columnSql = new LinkedHashMap<>();
    columns.forEach(column -> columnSql.put(column.name(), column.value(session.syntax())));
    return new ProfileResult(
        found.days(columns), List.copyOf(notes), statements.toString(), rowsSql, columnSql);
  }

  /** Returns the columns that could be read. */
  private List<ProfiledColumn> readStatistics(DayRows rows, List<ProfiledColumn> columns)
      throws SQLException {
    String hours = selects.hours(rows.ranges());
    try {
      if (fitsOneStatement(columns)) {
        List<String> parts = new ArrayList<>(List.of(hours, distinctRows(rows, columns)));
        parts.addAll(partsOf(columns));
        run(rows, columns, parts);
        return columns;
      }
    } catch (SQLException e) {
      var unused = explain(e);
    }
    try {
      run(rows, List.of(), List.of(hours));
    } catch (SQLException e) {
      throw SeriesException.of("The columns could not be summarised. " + explain(e));
    }
    List<ProfiledColumn> readable =
        inHalves(
            columns, some -> run(rows, some, partsOf(some)), "The column %s was passed over. %s");
    try {
      run(rows, readable, List.of(distinctRows(rows, readable)));
    } catch (SQLException e) {
      notes.add("Duplicate rows were not counted. " + explain(e));
    }
    return readable;
  }

  private void run(DayRows rows, List<ProfiledColumn> columns, List<String> parts)
      throws SQLException {
    String sql = rows.with(columns) + "\n" + String.join("\nUNION ALL ", parts);
    session.reusableRows(sql, StatisticsSql.Row::read).forEach(found::add);
    statements.add(sql);
  }

  private void readValues(DayRows rows, List<ProfiledColumn> categories) throws SQLException {
    String sql = rows.with(categories) + "\n" + ValuesSql.of(session.syntax(), categories);
    found.addValues(categories, session.reusableRows(sql, ValuesSql.Row::read));
    statements.add(sql);
  }

  /** Each column takes up to two queries, and the rows take two. */
  private boolean fitsOneStatement(List<ProfiledColumn> columns) {
    return 2 * columns.size() + 2 <= session.syntax().queriesAtOnce();
  }

  private List<String> partsOf(List<ProfiledColumn> columns) {
    return Stream.concat(
            columns.stream().map(selects::column),
            columns.stream().filter(this::isUndecided).map(selects::allDays))
        .toList();
  }

  /** Leaves out the load time, so that rows which were loaded twice are alike. */
  private String distinctRows(DayRows rows, List<ProfiledColumn> columns) {
    DayRanges ranges = rows.ranges();
    boolean withTime =
        ranges != null && !Candidates.forLoad(source).equals(Optional.of(ranges.time()));
    return selects.distinctRows(
        Stream.concat(
                withTime ? Stream.of("t") : Stream.empty(),
                columns.stream().filter(column -> !column.isLoadTime()).map(ProfiledColumn::alias))
            .toList());
  }

  /** Whether only its values can tell if it is a category. */
  private boolean isUndecided(ProfiledColumn column) {
    return listsValues
        && column.mayBeListed()
        && !query.categories().containsKey(column.name())
        && Categories.includes(column.name(), column.kind(), Long.MAX_VALUE, 1, 0);
  }

  private boolean isCategory(ProfiledColumn column) {
    return listsValues
        && column.mayBeListed()
        && found.kindOf(column) != ColumnSummary.Kind.TIME
        && query.categories().getOrDefault(column.name(), found.looksLikeCategory(column));
  }

  private interface Work {
    void on(List<ProfiledColumn> columns) throws SQLException;
  }

  /** Splits the columns until those that fail are alone, and returns the others. */
  private List<ProfiledColumn> inHalves(List<ProfiledColumn> columns, Work work, String note)
      throws SQLException {
    try {
      if (columns.isEmpty()) {
        return columns;
      }
      if (fitsOneStatement(columns)) {
        work.on(columns);
        return columns;
      }
    } catch (SQLException e) {
      String explanation = explain(e);
      if (columns.size() == 1) {
        notes.add(note.formatted(Text.quoted(columns.get(0).name()), explanation));
        return List.of();
      }
    }
    int half = columns.size() / 2;
    List<ProfiledColumn> done = new ArrayList<>(inHalves(columns.subList(0, half), work, note));
    done.addAll(inHalves(columns.subList(half, columns.size()), work, note));
    return done;
  }

  /** Throws a failure that asking for less would not avoid. */
  private String explain(SQLException failure) throws SQLException {
    return session.isOutOfMemory(failure)
        ? "It needs more memory than the datastore has."
        : session.explainIfRecoverable(failure).orElseThrow(() -> failure);
  }

  private SourceColumn timeColumn(String name) throws SQLException {
    SourceColumn column = BoundSeries.find(List.of(name), source, Gap.FIELDS).get(0);
    if (!TimeValues.canRead(column)) {
      throw SeriesException.wrongType(column, "a time column must hold times");
    }
    session.require(Feature.ofTimesIn(column));
    return column;
  }
}
