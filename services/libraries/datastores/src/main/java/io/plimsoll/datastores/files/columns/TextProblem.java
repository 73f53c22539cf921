package io.plimsoll.datastores.files.columns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.files.values.CellKind;
import io.plimsoll.datastores.files.values.CellParser;
import io.plimsoll.datastores.files.values.CellSql;
import io.plimsoll.datastores.files.values.Spelling;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeProblem;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Why a column of CSV or JSON is text. It looks for the first cell that is to blame only when it is
 * asked, and never quotes it.
 */
record TextProblem(
    SqlSession session, FileSources files, String name, Doubt doubt, List<Spelling> timeSpellings)
    implements TypeProblem {
  private record Culprit(DataFile file, String cell) {}

  @Override
  public String explain(boolean times) {
    if (doubt == Doubt.NULLS) {
      return "%s holds only words such as NA, which may be text or stand for NULL. Say which with file_format: {nulls: [NA]} or {nulls: []}."
          .formatted(Text.quoted(name));
    }
    if (doubt == Doubt.DECIMAL_MARK && !times) {
      return "The mark in its numbers may divide thousands or start a fraction. Say which with file_format: {decimal_mark: \",\"} or {decimal_mark: \".\"}.";
    }
    if (doubt == Doubt.DATE_ORDER && times) {
      return "Its dates could have the day or the month first. Say which with file_format: {time_format: dd/MM/yyyy} or {time_format: MM/dd/yyyy}.";
    }
    try {
      return times ? whyNoTimes() : whyNoNumbers();
    } catch (IOException | SQLException e) {
      return "";
    }
  }

  private String whyNoNumbers() throws IOException, SQLException {
    RawColumns cells = cellsOf(files);
    Map<CellKind, Long> kinds =
        cells
            .kinds(session, List.of(placeIn(cells)), /* whole= */ true)
            .getOrDefault(placeIn(cells), Map.of());
    DecimalMark rarer =
        Stream.of(DecimalMark.COMMA, DecimalMark.POINT)
            .filter(it -> it != cells.sql().format().decimalMark())
            .min(
                Comparator.comparingLong(
                    it ->
                        CellKind.proofOf(it).stream()
                            .mapToLong(kind -> kinds.getOrDefault(kind, 0L))
                            .sum()))
            .orElseThrow();
    Set<CellKind> harmless = CellKind.numbers();
    harmless.addAll(CellKind.markers());
    harmless.removeAll(CellKind.proofOf(rarer));
    return placeOf(cell -> "%s NOT IN (%s)".formatted(cells.sql().kind(cell), literals(harmless)))
        .map(
            it ->
                kinds.containsKey(CellKind.QUOTED_NUMBER)
                    ? "In "
                        + it
                        + " it is a JSON string. To read such strings as numbers, give file_format a decimal_mark."
                    : "In "
                        + it
                        + " it holds no number, or one with another decimal mark. If that stands for NULL, add it to file_format's nulls.")
        .orElse("");
  }

  private String whyNoTimes() throws IOException, SQLException {
    CellSql sql = files.cellSql();
    String times = literals(EnumSet.of(CellKind.DATE, CellKind.TIMESTAMP, CellKind.INSTANT));
    return placeOf(
            cell ->
                timeSpellings.stream()
                    .map(
                        it ->
                            "list_transform([%s], lambda respelt: %s)[1] NOT IN (%s)"
                                .formatted(
                                    CellParser.respelt(cell, it, sql),
                                    CellSql.RESPELT.kind("respelt"),
                                    times))
                    .collect(joining(" AND ", "NOT " + sql.isMissing(cell) + " AND ", "")))
        .map(
            it ->
                "In "
                    + it
                    + " it holds no time that Plimsoll knows. Give file_format a time_format, or if that stands for NULL, add it to its nulls.")
        .orElse("Some of its dates have the day first, and others the month.");
  }

  /** Such as "row 7 of 'orders.csv'", for the first cell of which a condition is true. */
  private Optional<String> placeOf(UnaryOperator<String> isWrong) throws IOException, SQLException {
    RawColumns cells = cellsOf(files.withNames());
    String cell = RawColumns.cell(placeIn(cells));
    Map<String, DataFile> byPath =
        files.files().stream().collect(toMap(it -> it.localPath().toString(), it -> it));
    List<Culprit> found =
        session.rows(
            "SELECT %s, %2$s FROM %3$s WHERE %2$s IS NOT NULL AND %4$s LIMIT 1"
                .formatted(FileLayout.FILE, cell, cells.source(), isWrong.apply(cell)),
            row -> new Culprit(requireNonNull(byPath.get(row.getString(1))), row.getString(2)));
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "row %s of %s".formatted(rowOf(found.get(0)), Text.quoted(found.get(0).file().name())));
  }

  private long rowOf(Culprit culprit) throws IOException, SQLException {
    FileSources alone = files.only(culprit.file());
    RawColumns cells = cellsOf(alone);
    if (alone.groups().keySet().iterator().next() instanceof CsvLayout csv) {
      return csv.rowOf(culprit.file(), placeIn(cells), culprit.cell());
    }
    return session.row(
        "SELECT min(n) FROM (SELECT row_number() OVER () AS n, %s AS cell FROM %s) WHERE cell = %s"
            .formatted(
                RawColumns.cell(placeIn(cells)),
                cells.source(),
                DuckDbLiterals.text(culprit.cell())),
        row -> row.getLong(1));
  }

  private RawColumns cellsOf(FileSources some) throws SQLException {
    return some.type() == FileType.CSV
        ? RawColumns.ofCsv(some)
        : new JsonColumns(session, some).matching(Set.of(name)).orElseThrow();
  }

  private int placeIn(RawColumns cells) {
    return cells.names().indexOf(NameMatcher.closest(name, cells.names(), it -> it).get(0));
  }

  private static String literals(Set<CellKind> kinds) {
    return kinds.stream().map(it -> "'" + it + "'").collect(joining(", "));
  }
}
