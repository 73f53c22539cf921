package io.plimsoll.datastores.aggregates.metrics;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions under which one row's value is wrong. None is true of NULL. */
final class RowConditions {
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "on", "1");
  private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "off", "0");

  private RowConditions() {}

  static String isInvalid(BoundSeries bound, SqlSyntax syntax) {
    return "NOT (%s)"
        .formatted(
            syntax.finds(syntax.text(bound.field().written()), bound.series().arguments().get(0)));
  }

  /**
   * The list is read in the column's terms. An entry that no value of its type can equal is passed
   * over.
   */
  static String isUnlisted(BoundSeries bound, SqlSyntax syntax) {
    SourceColumn field = bound.comparableFields().get(0);
    Stream<String> allowed = bound.series().arguments().stream();
    String text = syntax.text(field.sql());
    if (field.family() == TypeFamily.NUMBER) {
      return notIn(syntax.number(field), allowed.flatMap(RowConditions::asNumber));
    }
    if (field.type().matches("(?i)bool(ean)?")) {
      return notIn(
          "lower(" + text + ")", allowed.flatMap(value -> asTruth(value, "'true'", "'false'")));
    }
    if (field.type().matches("(?i)uuid|uniqueidentifier|macaddr8?|inet|cidr")) {
      return notIn(text, allowed.flatMap(RowConditions::asAddress).map(syntax::literal));
    }
    if (field.type().matches("(?i)time\\b.*")) {
      return notIn(
          text, allowed.map(it -> syntax.literal(it.matches("\\d\\d:\\d\\d") ? it + ":00" : it)));
    }
    return notIn(syntax.text(field.written()), allowed.map(syntax::literal));
  }

  private static String notIn(String value, Stream<String> literals) {
    String list = literals.distinct().collect(joining(", "));
    return list.isEmpty() ? value + " IS NOT NULL" : value + " NOT IN (" + list + ")";
  }

  /** PostgreSQL shows one host without a mask, but adds the mask in a cast to text. */
  private static Stream<String> asAddress(String value) {
    String address = value.toLowerCase(Locale.ROOT);
    return Stream.of(address, address + (address.contains(":") ? "/128" : "/32"));
  }

  /** Some engines keep booleans as 1 and 0. */
  private static Stream<String> asNumber(String value) {
    try {
      return Stream.of(Numbers.parse("value", value.strip()).toPlainString());
    } catch (InvalidInputException notANumber) {
      return value.matches("(?i)true|false") ? asTruth(value, "1", "0") : Stream.empty();
    }
  }

  private static Stream<String> asTruth(String value, String ifTrue, String ifFalse) {
    String word = value.strip().toLowerCase(Locale.ROOT);
    return TRUE.contains(word)
        ? Stream.of(ifTrue)
        : Stream.of(ifFalse).filter(it -> FALSE.contains(word));
  }
}
