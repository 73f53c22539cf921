package io.plimsoll.datastores.files;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.BusinessDates;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.ConditionTree;
import io.plimsoll.datastores.files.columns.HivePartitions;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SelectChecks;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import io.plimsoll.datastores.sql.TypeProblem;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reading's filters and conditions over files: which columns and folders they need, and what may
 * run.
 */
final class FileFilters {
  private static final Pattern COMPARES_TIMES = Pattern.compile("\\d{4}-\\d\\d|[<>]|(?i:between)");

  private final SqlSession session;
  private final FileSelect select;
  private final ReadingRequest request;
  private final LocalDate businessDate;

  /** Those that may run, by their text with the business date filled in. */
  private final Map<String, ConditionTree> trees = new LinkedHashMap<>();

  /** What runs in place of those that name files. */
  private final Map<String, String> rewritten = new HashMap<>();

  private final Map<String, UnreadableException> refused = new HashMap<>();

  FileFilters(SqlSession session, FileSelect select, ReadingRequest request, LocalDate businessDate)
      throws SQLException {
    this.session = session;
    this.select = select;
    this.request = request;
    this.businessDate = businessDate;
    for (Series series : request.series()) {
      admit(series.filter());
      if (series.metric().argument() == Metric.Argument.CONDITION) {
        admit(series.arguments().get(0));
      }
    }
  }

  List<String> names() {
    return trees.values().stream().flatMap(tree -> tree.names().stream()).toList();
  }

  /** The names with dots in them, which may be those of nested fields. */
  List<String> paths() {
    return trees.values().stream().flatMap(tree -> tree.paths().stream()).toList();
  }

  /** Lets conditions take the keys that have leading zeros as numbers. */
  void allowNumbers(HivePartitions partitions) throws SQLException {
    for (Map.Entry<String, ConditionTree> written : trees.entrySet()) {
      String condition = written.getKey();
      if (written.getValue().names().stream().anyMatch(partitions::isPaddedNumber)) {
        ConditionTree run =
            ConditionTree.parse(session, rewritten.getOrDefault(condition, condition));
        run.castInComparisons(session, partitions::isPaddedNumber);
        rewritten.put(condition, run.sql(session));
        written.getValue().castInComparisons(session, partitions::isPaddedNumber);
      }
    }
  }

  /** Finds the files in whose partitions a condition, which names only keys, is true. */
  interface PartitionTest<F> {
    List<F> select(String condition) throws SQLException;
  }

  /** The files that can hold a row for some series. A filter that is sure to fail needs none. */
  <F> List<F> needed(List<F> files, Predicate<String> isKey, PartitionTest<F> partitions)
      throws SQLException {
    List<Series> all = List.copyOf(request.series());
    if (names().stream().noneMatch(isKey)
        || all.isEmpty()
        || all.stream().anyMatch(series -> series.filter() == null)) {
      return files;
    }
    Set<String> conditions = new LinkedHashSet<>();
    for (Series series : all) {
      ConditionTree tree = trees.get(filled(requireNonNull(series.filter())));
      if (tree != null) {
        conditions.add(tree.onKeys(session, isKey));
      }
    }
    Set<F> needed = new HashSet<>();
    for (String condition : conditions) {
      try {
        needed.addAll(partitions.select(condition));
      } catch (SQLException e) {
        var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
        // The rest of the filter may keep it from the folder on which it failed.
        return files;
      }
    }
    return files.stream().filter(needed::contains).toList();
  }

  /** Lets a condition run as it was written, unless it names files: Plimsoll finds those. */
  String checked(String condition, RowSource source) throws SQLException {
    if (refused.containsKey(condition)) {
      throw refused.get(condition);
    }
    ConditionTree tree = requireNonNull(trees.get(condition));
    for (String name : Stream.concat(tree.names().stream(), tree.paths().stream()).toList()) {
      if (source.columns().stream().filter(field -> field.name().equalsIgnoreCase(name)).count()
          > 1) {
        throw SelectChecks.invalid(
            "DuckDB cannot tell %s from a column whose name differs only in case"
                .formatted(Text.quoted(name)));
      }
      for (SourceColumn column : NameMatcher.closest(name, source.columns(), SourceColumn::name)) {
        requireSettled(column, condition);
      }
    }
    return withNestedFields(rewritten.getOrDefault(condition, condition), tree, source);
  }

  /** Left to DuckDB, a field of JSON would be compared as JSON, and a misspelt one be NULL. */
  private String withNestedFields(String condition, ConditionTree tree, RowSource source)
      throws SQLException {
    Predicate<String> isColumn =
        name -> source.columns().stream().anyMatch(it -> it.name().equalsIgnoreCase(name));
    for (String path : tree.paths()) {
      String start = path.substring(0, path.indexOf('.'));
      if (!isColumn.test(path)
          && source.columns().stream()
              .anyMatch(
                  it -> it.name().equalsIgnoreCase(start) && it.family() == TypeFamily.OPAQUE)) {
        throw SelectChecks.invalid("no row has the field " + Text.quoted(path));
      }
    }
    if (tree.paths().stream().noneMatch(isColumn)) {
      return condition;
    }
    ConditionTree run = ConditionTree.parse(session, condition);
    run.joinPaths(isColumn);
    return run.sql(session);
  }

  /** As text, 03/04/2026 would equal no date, and say nothing of it. */
  private static void requireSettled(SourceColumn column, String condition) {
    TypeProblem.Doubt doubt = column.problem().doubt();
    boolean hasDates =
        doubt == TypeProblem.Doubt.DATE_ORDER || doubt == TypeProblem.Doubt.STRAY_AMONG_TIMES;
    if (doubt == TypeProblem.Doubt.DECIMAL_MARK
        || (hasDates && COMPARES_TIMES.matcher(condition).find())) {
      throw new UnreadableException(
          column.explained(
              "The SELECT cannot compare %s.".formatted(Text.quoted(column.name())), hasDates));
    }
  }

  /**
   * Comes before anything else is done with a condition, as even choosing folders runs a part of
   * it.
   */
  private void admit(@Nullable String written) throws SQLException {
    String condition = written == null ? "" : filled(written);
    if (condition.isEmpty() || trees.containsKey(condition)) {
      return;
    }
    try {
      ConditionTree tree = ConditionTree.parse(session, condition);
      JsonNode checked = tree.statement().deepCopy();
      select.check(checked);
      if (!checked.equals(tree.statement())) {
        rewritten.put(condition, new ConditionTree(checked).sql(session));
      }
      trees.put(condition, tree);
    } catch (TimedOutException e) {
      throw e;
    } catch (UnreadableException e) {
      refused.put(condition, e);
    } catch (IOException e) {
      refused.put(condition, FileFailures.of(e, condition));
    }
  }

  /** Empty for text that is refused before it would be checked here. */
  private String filled(String written) {
    try {
      return BusinessDates.fill(UserSql.condition("filter", written), businessDate);
    } catch (InvalidInputException e) {
      return "";
    }
  }
}
