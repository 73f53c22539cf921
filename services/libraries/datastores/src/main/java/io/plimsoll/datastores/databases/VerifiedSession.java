package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.selftest.FeatureTests;
import io.plimsoll.datastores.selftest.LiteralRows;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as the readers of rows use it. It tests each feature before its first use, and
 * reuses what was read from a table that has not changed.
 */
final class VerifiedSession implements SqlSession {

  /** Some changes, such as that of an access policy, leave a table's version as it was. */
  private static final Duration LONGEST_REUSE = Duration.ofDays(7);

  private final ReadOnlyTransaction transaction;
  private final Dialect dialect;
  private final Set<Feature> passed;
  private final AnswerCache answers;
  private final Instant oldestReused;
  private final Instant now;

  /** A failure counts for this reading alone, so that what has been mended is soon used again. */
  private final Map<Feature, Optional<String>> faults = new EnumMap<>(Feature.class);

  private TableCatalog.@Nullable Table table;
  private boolean versionWasAsked;
  private Optional<String> version = Optional.empty();

  /**
   * The features that have passed, and the answers, are those of all the datastore's readings.
   *
   * @param loadedBy set after a load, for which the rows are always read anew
   */
  VerifiedSession(
      ReadOnlyTransaction transaction,
      Dialect dialect,
      Set<Feature> passed,
      AnswerCache answers,
      Instant now,
      @Nullable Instant loadedBy) {
    this.transaction = transaction;
    this.dialect = dialect;
    this.passed = passed;
    this.answers = answers;
    this.now = now;
    oldestReused = loadedBy == null ? now.minus(LONGEST_REUSE) : Instant.MAX;
  }

  /** Empty if the engine has no way to select literal rows. */
  static Optional<FeatureTests> testsOn(ReadOnlyTransaction transaction, Dialect dialect)
      throws SQLException {
    return LiteralRows.on(
            transaction,
            select -> dialect.computedSource(transaction, select, /* withColumns= */ true))
        .map(FeatureTests::new);
  }

  /** Names the table whose rows are about to be read. */
  void reads(TableCatalog.Table source) {
    table = source;
  }

  @Override
  public void require(Feature feature) throws SQLException {
    if (passed.contains(feature)) {
      return;
    }
    if (!faults.containsKey(feature)) {
      Optional<FeatureTests> tests = testsOn(transaction, dialect).filter(it -> it.covers(feature));
      faults.put(feature, tests.isPresent() ? tests.get().faultOf(feature) : Optional.empty());
    }
    if (faults.getOrDefault(feature, Optional.empty()).isPresent()) {
      throw SeriesException.of(
          "The database fails Plimsoll's test of %s, so no number is given. Run 'plimsoll doctor' on the datastore."
              .formatted(feature.label()));
    }
    passed.add(feature);
  }

  @Override
  public <T> List<T> reusableRows(Object key, String sql, RowReader<T> reader, Predicate<T> lasts)
      throws SQLException {
    // Asked first: a change during the statement then makes the answer count as outdated.
    String current = version().orElse(null);
    if (current == null) {
      return rows(sql, reader);
    }
    Optional<List<T>> earlier = answers.find(key, current, oldestReused);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    List<T> rows = rows(sql, reader);
    if (rows.stream().allMatch(lasts)) {
      answers.keep(key, current, now, rows, sql.length());
    }
    return rows;
  }

  @Override
  public boolean reusesAnswers() throws SQLException {
    return version().isPresent();
  }

  /** A view can depend on the time. */
  private Optional<String> version() throws SQLException {
    if (!versionWasAsked) {
      versionWasAsked = true;
      try {
        if (table != null && !table.isView()) {
          version = dialect.catalog().version(transaction, table);
        }
      } catch (SQLException e) {
        var unused = transaction.explainIfRecoverable(e).orElseThrow(() -> e);
      }
    }
    return version;
  }

  @Override
  public SqlSyntax syntax() {
    return transaction.syntax();
  }

  @Override
  public <T> List<T> rows(String sql, RowReader<T> reader) throws SQLException {
    return transaction.rows(sql, reader);
  }

  @Override
  public void execute(String sql) throws SQLException {
    transaction.execute(sql);
  }

  @Override
  public Optional<String> explainIfRecoverable(SQLException failure) {
    return transaction.explainIfRecoverable(failure);
  }

  @Override
  public boolean isOutOfMemory(SQLException failure) {
    return transaction.isOutOfMemory(failure);
  }
}
