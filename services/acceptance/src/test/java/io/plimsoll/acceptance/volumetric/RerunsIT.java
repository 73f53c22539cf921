package io.plimsoll.acceptance.volumetric;

import static io.plimsoll.acceptance.fixture.Days.at;
import static io.plimsoll.acceptance.fixture.Days.day;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.schemas.PublicTopic;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RerunsIT {
  private final Server server = Shared.server();
  private final ContainerApi orders = server.api().pushContainer();

  @ParameterizedTest(name = "10 rows, then 100 as load {1} attempt {2}, with day_value {0}: {4}")
  @CsvSource({"average, b, 1, 55, failed", "average, a, 2, 100, passed", "last, b, 1, 100, passed"})
  void aRepairedLoadSpoilsTheNextDayOnlyIfBothCountsAreAveraged(
      String dayValue, String loadId, int attempt, String baseline, String outcome) {
    orders.addCheck(
        "{comparison: 'Percentage Change', min: -0.2, max: 0.2, day_value: '%s'}"
            .formatted(dayValue));
    orders.load(1, 100);
    orders.load(event(2, "a", 1, 10));
    orders.load(event(2, loadId, attempt, 100).with("occurred_at", at(2, "07:00").toString()));

    assertThat(orders.load(3, 100).at("results.0").texts("baseline", "outcome"))
        .containsExactly(baseline, outcome);
  }

  @ParameterizedTest(name = "attempt {0} after attempt 2")
  @ValueSource(ints = {1, 2})
  void aLoadSentAgainGetsItsEarlierVerdictAndChangesNothing(int attempt) {
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    Json first = orders.load(event(1, "a", 2, 80));

    Json again = orders.load(event(1, "a", attempt, 80));
    orders.load(event(1, "b", 1, 7));

    assertThat(again).isEqualTo(first.with("{repeated: true}"));
    assertThat(orders.verdicts()).hasSize(2);
    assertThat(orders.anomalies()).map(it -> it.text("occurrences")).containsExactly("2");
    orders.awaitDay(day(1), 87, 2);
  }

  @Test
  void aLoadCountsOnceWhetherItComesByKafkaOrHttpOrBoth() {
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    String loads = server.kafka().topic(PublicTopic.LOADS);

    orders.load(event(1, "a", 1, 80));
    for (Json event : List.of(event(1, "a", 1, 80), event(1, "a", 1, 80), event(1, "b", 1, 7))) {
      server
          .kafka()
          .send(new ProducerRecord<>(loads, "one partition", event.toString().getBytes(UTF_8)));
    }

    orders.verdictOf("b");
    assertThat(orders.verdicts()).hasSize(2);
    orders.awaitDay(day(1), 87, 2);
  }

  @Test
  void aRerunIsJudgedAnewAndReplacesTheEarlierCount() {
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    orders.load(event(1, "a", 1, 80));

    Json rerun = orders.load(event(1, "a", 2, 120));

    assertThat(rerun.texts("attempt", "outcome")).containsExactly("2", "passed");
    assertThat(orders.anomalies()).map(it -> it.text("status")).containsExactly("Resolved");
    orders.awaitDay(day(1), 120, 1);
  }

  @Test
  void aRerunOnALaterDayTakesItsCountOutOfTheEarlierOne() {
    orders.addCheck("{comparison: 'Absolute Change', min: 1}");
    orders.load(event(1, "a", 1, 100));
    orders.load(event(1, "b", 1, 10));

    assertThat(orders.load(event(2, "b", 2, 150)).text("results.0.baseline")).isEqualTo("100");
    orders.awaitDay(day(1), 100, 1);
  }

  private Json event(int day, String loadId, int attempt, long rows) {
    return orders.event(at(day, "06:00"), rows).with("load_id", loadId).with("attempt", attempt);
  }
}
