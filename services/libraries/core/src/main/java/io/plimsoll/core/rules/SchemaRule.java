package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.schema.RequiredColumns;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fails when a column is dropped, renamed or retyped, or when a required one is missing. */
public record SchemaRule(RequiredColumns required) implements Rule {
  static SchemaRule from(Fields properties) {
    return new SchemaRule(RequiredColumns.from(properties.only("columns")));
  }

  @Override
  public RuleType type() {
    return RuleType.SCHEMA;
  }

  @Override
  public Map<String, Object> properties() {
    return required.entries().isEmpty() ? Map.of() : Map.of("columns", required.entries());
  }

  @Override
  public Assertion assertion() {
    return new Assertion(
        Series.SCHEMA.given(required.entries()),
        Comparison.VALUE,
        List.of(),
        null,
        new Range(null, BigDecimal.ZERO));
  }

  @Override
  public Optional<String> slot() {
    return Optional.of("schema");
  }

  @Override
  public String suggestedName() {
    return "schema";
  }
}
