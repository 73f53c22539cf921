package io.plimsoll.core.verdicts;

import static io.plimsoll.core.Fixtures.NOW;
import static io.plimsoll.core.Fixtures.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  @ParameterizedTest
  @CsvSource({
    "PASSED ERROR FAILED WARNED, FAILED",
    "WARNED ERROR, ERROR",
    "NOT_ASSERTED WARNED, WARNED",
    "PASSED NOT_ASSERTED, NOT_ASSERTED",
    "PASSED, PASSED"
  })
  void aScanIsAsBadAsItsWorstCheck(String outcomes, Outcome worst) {
    List<CheckResult> results =
        Stream.of(outcomes.split(" ", -1))
            .map(it -> result(Outcome.valueOf(it), false, ValueSource.EXACT))
            .toList();

    assertThat(verdict(Reading.of(NOW, List.of()), results).outcome()).isEqualTo(worst);
  }

  @Test
  void withNoChecksNothingIsAssertedUnlessTheReadingFailed() {
    assertThat(verdict(Reading.of(NOW, List.of()), List.of()).outcome())
        .isEqualTo(Outcome.NOT_ASSERTED);
    assertThat(verdict(Reading.failed(NOW, "Gone."), List.of()).outcome()).isEqualTo(Outcome.ERROR);
  }

  @ParameterizedTest
  @CsvSource({
    "FAILED, true, EXACT, true",
    "ERROR, true, , true",
    "WARNED, true, EXACT, false",
    "NOT_ASSERTED, true, EXACT, false",
    "FAILED, false, EXACT, false",
    "FAILED, true, ESTIMATE, false"
  })
  void onlyABlockingFailureOrErrorBlocksAndAnEstimateNever(
      Outcome outcome, boolean blocking, ValueSource source, boolean blocked) {
    assertThat(
            verdict(Reading.of(NOW, List.of()), List.of(result(outcome, blocking, source)))
                .blocked())
        .isEqualTo(blocked);
  }

  private static CheckResult result(Outcome outcome, boolean blocking, ValueSource source) {
    return new CheckResult(
        new CheckReference(1, Revision.NONE, "check", "volumetric"),
        blocking,
        new Finding(outcome, null, source, null, null, null, "", null, SqlEvidence.NONE),
        null);
  }

  private static Verdict verdict(Reading reading, List<CheckResult> results) {
    return new Verdict(Fixtures.measurement(reading).scan(), TODAY, reading, NOW, false, results);
  }
}
