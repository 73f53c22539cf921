package io.plimsoll.measurer.datastores.aggregates;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Question;
import io.plimsoll.measurer.datastores.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question whose names have been found among a source's columns.
 *
 * @param filter in its parentheses, as is the condition
 * @param condition that of a match ratio
 */
record Binding(
    Question question,
    List<Field> fields,
    List<Field> groupBy,
    @Nullable String filter,
    @Nullable String condition) {
  private static final Set<Field.Family> COMPARABLE =
      EnumSet.complementOf(EnumSet.of(Field.Family.OPAQUE));
  private static final Set<Field.Family> TIMES =
      Set.of(Field.Family.DATE, Field.Family.LOCAL_TIME, Field.Family.INSTANT, Field.Family.TEXT);

  static Binding of(Question question, Source source, Conditions conditions) throws SQLException {
    Series series = question.series();
    String filter = series.filter();
    Binding binding =
        new Binding(
            question,
            find(series.fields(), source, Gap.FIELDS),
            find(
                series.groupBy(),
                source,
                series.metric() == Metric.GROUP_SIZE ? Gap.FIELDS : Gap.GROUP_BY),
            filter == null ? null : conditions.enclose(Gap.FILTER, filter),
            series.metric().argument() == Metric.Argument.CONDITION
                ? conditions.enclose(Gap.CONDITION, series.arguments().get(0))
                : null);
    binding.requireParts();
    return binding;
  }

  Series series() {
    return question.series();
  }

  Metric metric() {
    return series().metric();
  }

  Field field() {
    return fields.get(0);
  }

  /** The source and what follows it, down to the rows that pass the filter and any other tests. */
  String rowsOf(Source source, String... tests) {
    String all =
        Stream.concat(Stream.ofNullable(filter), Stream.of(tests)).collect(joining(" AND "));
    return source.sql() + (all.isEmpty() ? "" : "\nWHERE " + all);
  }

  /** Refuses a field that holds anything else. */
  Field numberField() {
    require(fields, Set.of(Field.Family.NUMBER), "the " + metric().noun() + " needs numbers");
    return field();
  }

  /** Refuses a field whose values cannot be told apart. */
  List<Field> comparableFields() {
    require(fields, COMPARABLE, "its values cannot be compared");
    return fields;
  }

  private void requireParts() {
    require(groupBy, COMPARABLE, "its values cannot be grouped");
    if (metric() == Metric.SEGMENT_SIZE) {
      require(fields, TIMES, SegmentQuery.NEED);
    }
  }

  private static void require(List<Field> columns, Set<Field.Family> families, String need) {
    for (Field column : columns) {
      if (!families.contains(column.family()) && !column.isUntyped()) {
        throw Refusal.wrongType(column, need);
      }
    }
  }

  private static List<Field> find(List<String> names, Source source, String part) {
    List<Field> found = new ArrayList<>();
    for (String name : names) {
      List<Field> matches = Names.closest(name, source.fields(), Field::name);
      if (matches.isEmpty()) {
        throw Refusal.miswritten(
            part,
            "There is no column %s that Plimsoll can read. Check the name."
                .formatted(Text.quoted(name)));
      }
      if (matches.size() > 1) {
        throw Refusal.miswritten(
            part,
            "The column " + Names.ambiguous(name, matches.stream().map(Field::name).toList()));
      }
      found.add(matches.get(0));
    }
    return found;
  }
}
