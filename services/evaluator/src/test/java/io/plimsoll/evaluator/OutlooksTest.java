package io.plimsoll.evaluator;

import static io.plimsoll.testing.Driver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.adaptive.Outlook;
import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.Series;
import io.plimsoll.wire.messages.LearnedOutlook;
import io.plimsoll.wire.messages.StudyRequest;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutlooksTest extends EvaluatorFixture {
  @Test
  void anOutlookIsUsedOnlyWhileHistoryIsWhatItFollowsFrom() {
    checks = List.of(check(1, Assertion.dynamic(Series.ROW_COUNT, Sensitivity.DEFAULT)));
    load("a", 1, at(1, 6), 100);
    answerWithOneDayToGo();
    assertThat(messageOf("b", 1, 2)).contains("needs 1 more day");

    answerWithOneDayToGo();
    assertThat(messageOf("b", 2, 2)).as("a rerun").contains("needs 20 more days");
    assertThat(messageOf("c", 1, 3)).as("inference is behind").contains("needs 19 more days");
  }

  /** An answer that no learner would give, so that it shows whether it was used. */
  private void answerWithOneDayToGo() {
    List<StudyRequest> asked = driver.read(TOPICS.studies());
    StudyRequest request = asked.get(asked.size() - 1);
    LocalDate today = request.study().latest().orElseThrow().day();
    Outlook outlook =
        new Outlook(request.study().kind(), today, today.plusDays(1), List.of(), null);
    driver.send(
        TOPICS.outlooks(),
        new LearnedOutlook(ORDERS, 1, request.fingerprint(), clock.instant(), outlook));
  }

  private String messageOf(String id, int attempt, int day) {
    driver.read(TOPICS.results());
    load(id, attempt, at(day, 6), 100L * day + attempt);
    return driver.read(TOPICS.results()).get(0).results().get(0).finding().message();
  }
}
