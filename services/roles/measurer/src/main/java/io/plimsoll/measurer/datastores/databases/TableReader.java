package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.scans.Evidence;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.TimedOutException;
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
import org.jspecify.annotations.Nullable;

/** Takes one reading of a table, a view or a computed container. */
final class TableReader {
  private static final Series SIZE = Series.of(Metric.SIZE_BYTES);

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

  Reading read(Survey survey) throws SQLException {
    if (target.query() == null
        && !target.estimatesCount()
        && survey.series().equals(Set.of(Series.ROW_COUNT))) {
      Optional<MeasuredValue> rows = countByExactName();
      if (rows.isPresent()) {
        return Reading.of(takenAt, List.of(rows.get()));
      }
    }
    return take(survey, Aggregates::measure);
  }

  Reading vet(Survey survey) throws SQLException {
    // Statistics come and go, so their absence is no fault of a check.
    return take(survey.without(Series.ROW_COUNT), Aggregates::vet);
  }

  Inspection inspect(Inspector inspector) throws SQLException {
    return inspector.inspect(transaction, source(/* withFields= */ true), target, takenAt);
  }

  /** Most readings are this, and looking the name up first would cost more than a small count. */
  private Optional<MeasuredValue> countByExactName() throws SQLException {
    Optional<String> sql = catalog.countByExactName(TableName.parse(target.container()));
    try {
      return sql.isEmpty()
          ? Optional.empty()
          : transaction.rowsAndEnd(sql.get(), row -> row.getLong(1)).stream()
              .findFirst()
              .map(
                  rows ->
                      MeasuredValue.rowCount(rows, ValueSource.EXACT)
                          .with(new Evidence(sql.get().strip(), null)));
    } catch (SQLException e) {
      if (dialect.faultOf(e) != Dialect.Fault.NO_SUCH_TABLE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The catalog tells an estimate and a size, and the rows all else. */
  private Reading take(Survey survey, Aggregates.Work work) throws SQLException {
    Catalog.Table table =
        target.query() == null ? Tables.find(transaction, catalog, target.container()) : null;
    boolean estimates = target.estimatesCount() && survey.series().contains(Series.ROW_COUNT);
    OptionalLong estimate =
        estimates && table != null ? catalog.estimate(transaction, table) : OptionalLong.empty();
    if (estimate.isPresent() && breaksLimits(estimate.getAsLong(), survey)) {
      estimates = false;
    }
    Survey ofRows = (estimates ? survey.without(Series.ROW_COUNT) : survey).without(SIZE);
    boolean withFields = !Aggregates.columnsFor(target, ofRows).isEmpty();
    Source source = table == null ? source(withFields) : source(table, withFields);
    Aggregates aggregates =
        new Aggregates(transaction, source, dialect.guard(transaction), target, ofRows, takenAt);
    // Anyone may see the catalog, so even with no other series the right to read is put to the
    // test.
    Reading reading =
        ofRows.questions().isEmpty() && !survey.questions().isEmpty()
            ? aggregates.vet()
            : work.on(aggregates);
    if (estimates) {
      reading = withEstimate(reading, table, estimate);
    }
    return survey.series().contains(SIZE) ? withSize(reading, table) : reading;
  }

  private static boolean breaksLimits(long estimate, Survey survey) {
    return survey.questions().stream()
        .filter(question -> question.series().equals(Series.ROW_COUNT))
        .flatMap(question -> question.limits().stream())
        .anyMatch(limits -> !limits.accepts(Ratio.of(estimate)));
  }

  private Reading withEstimate(Reading reading, Catalog.@Nullable Table table, OptionalLong rows) {
    if (table == null) {
      return reading.with(
          noEstimate("is a computed container, which has no statistics. Set count to exact"));
    }
    return rows.isPresent()
        ? reading.with(MeasuredValue.rowCount(rows.getAsLong(), ValueSource.ESTIMATE))
        : reading.with(noEstimate(catalog.whyNoEstimate(table)));
  }

  private Reading withSize(Reading reading, Catalog.@Nullable Table table) throws SQLException {
    if (table == null) {
      return reading.with(
          Gap.error(SIZE, "A computed container has no size, as its rows are not stored."));
    }
    Optional<String> sql = catalog.sizeQuery(table);
    Optional<Long> bytes;
    try {
      bytes =
          sql.isEmpty()
              ? Optional.empty()
              : transaction.rows(sql.get(), row -> row.getLong(1)).stream().findFirst();
    } catch (TimedOutException e) {
      return reading.with(Gap.error(SIZE, "The size could not be measured. " + e.getMessage()));
    }
    if (bytes.isPresent()) {
      return reading.with(
          MeasuredValue.of(SIZE, Ratio.of(bytes.get()), ValueSource.EXACT)
              .with(new Evidence(sql.get(), null)));
    }
    String problem =
        table.kind() == Description.Kind.VIEW
            ? "%s is a view, which stores no rows and so has no size. Check the size of its tables."
            : "The database does not tell the size of %s. Check its row count instead.";
    return reading.with(Gap.error(SIZE, problem.formatted(Text.quoted(target.container()))));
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
