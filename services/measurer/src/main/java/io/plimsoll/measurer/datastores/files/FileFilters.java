package io.plimsoll.measurer.datastores.files;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.BusinessDates;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Survey;
import io.plimsoll.measurer.datastores.UnreadableException;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Source;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reading's filters and conditions over files: which columns and folders they need, and what may
 * run.
 */
final class FileFilters {
  private final Session session;
  private final FileSelect select;
  private final Survey survey;
  private final LocalDate businessDate;

  /** By their text, with the business date filled in. One that does not parse is not here. */
  private final Map<String, ConditionTree> trees = new LinkedHashMap<>();

  FileFilters(Session session, FileSelect select, Survey survey, LocalDate businessDate)
      throws SQLException {
    this.session = session;
    this.select = select;
    this.survey = survey;
    this.businessDate = businessDate;
    for (Series series : survey.series()) {
      parse(series.filter());
      if (series.metric().argument() == Metric.Argument.CONDITION) {
        parse(series.arguments().get(0));
      }
    }
  }

  List<String> names() {
    return trees.values().stream().flatMap(tree -> tree.names().stream()).toList();
  }

  /** The files that can hold a row for some series. A filter that is sure to fail needs none. */
  List<DataFile> needed(List<DataFile> files, Partitions partitions) throws SQLException {
    List<Series> all = List.copyOf(survey.series());
    if (partitions.keys().isEmpty()
        || all.isEmpty()
        || all.stream().anyMatch(series -> series.filter() == null)) {
      return files;
    }
    Set<String> conditions = new LinkedHashSet<>();
    for (Series series : all) {
      ConditionTree tree = trees.get(filled(requireNonNull(series.filter())));
      if (tree != null) {
        conditions.add(tree.onKeys(session, partitions));
      }
    }
    Set<DataFile> needed = new HashSet<>();
    for (String condition : conditions) {
      try {
        needed.addAll(partitions.select(session, files, condition));
      } catch (SQLException e) {
        var unused = session.explainColumn(e).orElseThrow(() -> e);
        // The rest of the filter may keep it from the folder on which it failed.
        return files;
      }
    }
    return files.stream().filter(needed::contains).toList();
  }

  /** Lets a condition run as it was written, unless it names files: Plimsoll finds those. */
  String checked(String condition, Source source) throws SQLException {
    ConditionTree tree =
        trees.containsKey(condition)
            ? trees.get(condition)
            : ConditionTree.parse(session, condition);
    for (String name : tree.names()) {
      if (source.fields().stream().filter(field -> field.name().equalsIgnoreCase(name)).count()
          > 1) {
        throw SelectTree.invalid(
            "DuckDB cannot tell %s from a column whose name differs only in case"
                .formatted(Text.quoted(name)));
      }
    }
    JsonNode rewritten = tree.statement().deepCopy();
    try {
      select.check(rewritten);
    } catch (IOException e) {
      throw FileFailures.of(e, condition);
    }
    return rewritten.equals(tree.statement())
        ? condition
        : new ConditionTree(rewritten).sql(session);
  }

  private void parse(@Nullable String written) throws SQLException {
    try {
      if (written != null && !trees.containsKey(filled(written))) {
        trees.put(filled(written), ConditionTree.parse(session, filled(written)));
      }
    } catch (UnreadableException refusedAgainWhenChecked) {
      // Its series gets a gap then, and the others stand.
    }
  }

  private String filled(String written) {
    return BusinessDates.fill(written, businessDate);
  }
}
