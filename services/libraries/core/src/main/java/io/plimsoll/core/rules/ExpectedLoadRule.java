package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ExpectedLoads;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fails by the clock when a load does not come, and passes when one does. */
public record ExpectedLoadRule(ExpectedLoads expectation) implements Rule {
  static ExpectedLoadRule from(Fields properties) {
    properties.only("cron", "grace");
    String cron =
        properties.optional("cron").map(DocumentValue::name).map(String::strip).orElse(null);
    return new ExpectedLoadRule(
        new ExpectedLoads(
            cron,
            properties
                .optional("grace")
                .map(Durations::parse)
                .orElse(cron == null ? null : ExpectedLoads.GRACE_OF_A_CRON)));
  }

  @Override
  public RuleType type() {
    return RuleType.EXPECTED_LOAD;
  }

  @Override
  public Map<String, Object> properties() {
    Map<String, Object> properties = new LinkedHashMap<>();
    Optional.ofNullable(expectation.cron()).ifPresent(it -> properties.put("cron", it));
    Optional.ofNullable(expectation.grace())
        .ifPresent(it -> properties.put("grace", Durations.exactly(it)));
    return properties;
  }

  @Override
  public Assertion assertion() {
    return new Assertion(
        expectation.lateness(),
        Comparison.VALUE,
        List.of(),
        null,
        new Range(null, BigDecimal.ZERO));
  }

  @Override
  public Optional<String> slot() {
    return Optional.of("expectedLoad");
  }

  @Override
  public String suggestedName() {
    return "expected-load";
  }
}
