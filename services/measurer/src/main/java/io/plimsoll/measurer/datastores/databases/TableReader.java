package io.plimsoll.measurer.datastores.databases;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.aggregates.Aggregates;
import io.plimsoll.measurer.datastores.aggregates.Field;
import io.plimsoll.measurer.datastores.aggregates.Inspector;
import io.plimsoll.measurer.datastores.aggregates.Source;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Takes one reading of a table, a view or a computed container. */
final class TableReader {
  private final Transaction transaction;
  private final Dialect dialect;
  private final Catalog catalog;
  private final Target target;
  private final Instant takenAt;

  TableReader(Transaction transaction, Dialect dialect, Target target, Instant takenAt) {
    this.transaction = transaction;
    this.dialect = dialect;
    this.target = target;
    this.takenAt = takenAt;
    catalog = dialect.catalog();
  }

  Reading read(Set<Series> series) throws SQLException {
    if (target.estimatesCount() && series.contains(Series.ROW_COUNT)) {
      return estimate(series.stream().filter(not(Series.ROW_COUNT::equals)).collect(toSet()));
    }
    if (target.query() == null && series.equals(Set.of(Series.ROW_COUNT))) {
      Optional<Long> rows = countByExactName();
      if (rows.isPresent()) {
        return Reading.of(takenAt, List.of(MeasuredValue.rowCount(rows.get(), ValueSource.EXACT)));
      }
    }
    Source source = source(Aggregates.columnFor(target, series).isPresent());
    return new Aggregates(transaction, source, target, takenAt).measure(series);
  }

  Inspection inspect(Inspector inspector) throws SQLException {
    return inspector.inspect(transaction, source(/* withFields= */ true), target, takenAt);
  }

  /** Most readings are this, and looking the name up first would cost more than a small count. */
  private Optional<Long> countByExactName() throws SQLException {
    Optional<String> sql = catalog.countByExactName(TableName.parse(target.container()));
    try {
      return sql.isEmpty()
          ? Optional.empty()
          : transaction.rowsAndEnd(sql.get(), row -> row.getLong(1)).stream().findFirst();
    } catch (SQLException e) {
      if (dialect.faultOf(e) != Dialect.Fault.NO_SUCH_TABLE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Reading estimate(Set<Series> others) throws SQLException {
    boolean withFields = Aggregates.columnFor(target, others).isPresent();
    if (target.query() != null) {
      return withoutCount(source(withFields), others)
          .with(noEstimate("is a computed container, which has no statistics. Set count to exact"));
    }
    Catalog.Table table = Tables.find(transaction, catalog, target.container());
    Reading reading = withoutCount(source(table, withFields), others);
    OptionalLong rows = catalog.estimate(transaction, table);
    if (rows.isPresent()) {
      return reading.with(MeasuredValue.rowCount(rows.getAsLong(), ValueSource.ESTIMATE));
    }
    return reading.with(noEstimate(catalog.whyNoEstimate(table)));
  }

  /** Anyone may see the statistics, so even with no series the right to read is put to the test. */
  private Reading withoutCount(Source source, Set<Series> series) throws SQLException {
    if (series.isEmpty()) {
      transaction.execute("SELECT 1 FROM " + source.sql() + " WHERE 1 = 0");
      return Reading.of(takenAt, List.of());
    }
    return new Aggregates(transaction, source, target, takenAt).measure(series);
  }

  private Gap noEstimate(String problem) {
    return Gap.error(
        Series.ROW_COUNT,
        "There is no estimate: %s %s.".formatted(Text.quoted(target.container()), problem));
  }

  private Source source(boolean withFields) throws SQLException {
    String select = target.query();
    // Checked again, since all that keeps the SELECT read-only is that it has no semicolon.
    return select == null
        ? source(Tables.find(transaction, catalog, target.container()), withFields)
        : dialect.computed(transaction, UserSql.query("The query", select), withFields);
  }

  private Source source(Catalog.Table table, boolean withFields) throws SQLException {
    List<Field> fields = withFields ? catalog.fieldsToRead(transaction, table) : List.of();
    return new Source(table.kind(), catalog.quote(table.name()), fields);
  }
}
