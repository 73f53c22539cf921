package io.plimsoll.console.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.rules.RuleType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuleLabelsTest {
  @Test
  void theConsoleOffersEveryRuleOnce() {
    assertThat(RuleLabels.ALL)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(RuleType.values()).map(RuleLabels::of).toList());
  }
}
