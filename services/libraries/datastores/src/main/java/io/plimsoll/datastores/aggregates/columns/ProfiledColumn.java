package io.plimsoll.datastores.aggregates.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.columns.Categories;
import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.aggregates.timeline.Candidates;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column that is summarised.
 *
 * @param place its number in the statements
 * @param kind as far as its type tells: text or numbers may turn out to be times
 * @param isLoadTime whether it tells when a row was loaded
 */
record ProfiledColumn(int place, SourceColumn column, ColumnSummary.Kind kind, boolean isLoadTime) {
  /** Types that an engine may be able to compare, to no purpose. */
  private static final Pattern NESTED_OR_BINARY =
      Pattern.compile(
          "(?is).*\\[\\d*]|(struct|map|union)\\(.*|jsonb?|bytea|(tiny|medium|long)?blob|(var)?binary\\b.*");

  private static final Pattern LABEL = Pattern.compile("(?is)bool(ean)?|enum\\b.*");
  private static final Pattern TIME_OF_DAY = Pattern.compile("(?is)time(tz|_ns)?\\b.*");
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i)uuid|uniqueidentifier|ipv[46]|ipaddress|inet[46]?|cidr|macaddr8?");
  private static final int NAMED_IN_A_NOTE = 5;

  /** Chooses among a source's columns, and adds a note on those that it had to leave out. */
  static List<ProfiledColumn> choose(
      RowSource source,
      Predicate<SourceColumn> isLeftOut,
      List<String> excluded,
      List<String> notes) {
    List<Pattern> patterns = excluded.stream().map(ProfiledColumn::glob).toList();
    SourceColumn load = Candidates.forLoad(source).orElse(null);
    Set<String> names = new HashSet<>();
    List<ProfiledColumn> chosen = new ArrayList<>();
    List<String> passedOver = new ArrayList<>();
    for (SourceColumn column : source.columns()) {
      if (isLeftOut.test(column)
          || patterns.stream().anyMatch(it -> it.matcher(column.name()).matches())
          || !names.add(column.name())) {
        continue;
      }
      if (isComparable(column)) {
        boolean isLoadTime = column.equals(load);
        chosen.add(
            new ProfiledColumn(
                chosen.size(),
                column,
                isLoadTime ? ColumnSummary.Kind.TIME : kindOf(column),
                isLoadTime));
      } else {
        passedOver.add(
            "%s (%s)".formatted(Text.quoted(column.name()), Text.shortened(column.type())));
      }
    }
    if (!passedOver.isEmpty()) {
      int more = passedOver.size() - NAMED_IN_A_NOTE;
      notes.add(
          "Columns of a type that cannot be compared were passed over: %s%s."
              .formatted(
                  passedOver.stream().limit(NAMED_IN_A_NOTE).collect(joining(", ")),
                  more > 0 ? " and " + more + " more" : ""));
    }
    if (chosen.size() > ProfileQuery.MAX_COLUMNS) {
      notes.add(
          "Only the first %s of %s columns were summarised. Exclude some to make room for others."
              .formatted(ProfileQuery.MAX_COLUMNS, chosen.size()));
    }
    return chosen.stream().limit(ProfileQuery.MAX_COLUMNS).toList();
  }

  String name() {
    return column.name();
  }

  String alias() {
    return "c" + place;
  }

  /** Its expression in a row of the source. */
  String value(SqlSyntax syntax) {
    return column.family() == TypeFamily.TEXT ? syntax.text(column.sql()) : column.sql();
  }

  /** Whether its type lets its values leave the datastore. */
  boolean mayBeListed() {
    return kind != ColumnSummary.Kind.TIME && !IDENTIFIER.matcher(column.type()).matches();
  }

  /** A value as it is shown, so that 1.50 and 1.5 are the same on every engine. */
  String shown(String value) {
    if (kind != ColumnSummary.Kind.NUMBER) {
      return column.type().equalsIgnoreCase("boolean") ? value.toLowerCase(Locale.ROOT) : value;
    }
    try {
      BigDecimal number = new BigDecimal(value).stripTrailingZeros();
      return Math.abs(number.scale()) < Categories.LONGEST
          ? number.toPlainString()
          : number.toString();
    } catch (NumberFormatException notFinite) {
      return value;
    }
  }

  private static boolean isComparable(SourceColumn column) {
    return column.family() != TypeFamily.OPAQUE
        && !(column.family() == TypeFamily.COMPARABLE
            && NESTED_OR_BINARY.matcher(column.type()).matches());
  }

  private static ColumnSummary.Kind kindOf(SourceColumn column) {
    if (LABEL.matcher(column.type()).matches()) {
      return ColumnSummary.Kind.OTHER;
    }
    return switch (column.family()) {
      case DATE, LOCAL_TIME, INSTANT -> ColumnSummary.Kind.TIME;
      case NUMBER -> ColumnSummary.Kind.NUMBER;
      case TEXT ->
          TimeColumns.isTimeType(column.type()) ? ColumnSummary.Kind.TIME : ColumnSummary.Kind.TEXT;
      case COMPARABLE, OPAQUE ->
          TIME_OF_DAY.matcher(column.type()).matches()
              ? ColumnSummary.Kind.TIME
              : ColumnSummary.Kind.OTHER;
    };
  }

  private static Pattern glob(String name) {
    return Pattern.compile(
        Stream.of(name.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*", "(?isu)", "")));
  }
}
