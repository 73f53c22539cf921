package io.plimsoll.acceptance.anomalies;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.AnomalyChange;
import io.plimsoll.schemas.events.AnomalyEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnomalyLifeIT {
  private final Server server = Shared.server();
  private final Api api = server.api();
  private final ContainerApi orders = api.pushContainer();
  private final Json check =
      orders.tryCheck("{comparison: 'Absolute Change', min: 1}", "{tags: ['sales']}").ok();

  @Test
  void oneAnomalyOpensRecursAndResolvesOnKafkaAndInTheApi() {
    try (var events = server.kafka().subscribe(PublicTopic.ANOMALIES, AnomalyEvent.class)) {
      String anomaly = anomalyOf(orders.loadDaily("100 100 100 150"));

      assertThat(events.take(3, orders.fullName()))
          .extracting(
              AnomalyEvent::getChange,
              it -> it.getAnomaly().getVersion(),
              it -> route(it.getAnomaly().getId()))
          .containsExactly(
              tuple(AnomalyChange.OPENED, 1, anomaly),
              tuple(AnomalyChange.RECURRED, 2, anomaly),
              tuple(AnomalyChange.RESOLVED, 3, anomaly));
      assertThat(api.get(anomaly).ok().texts("type", "status", "occurrences", "tags.0"))
          .containsExactly("shape", "Resolved", "2", "sales");
      assertThat(api.items(anomaly + "/events"))
          .map(event -> event.text("change"))
          .containsExactly("opened", "recurred", "resolved");
    }
  }

  @Test
  void failingAfterAResolutionOpensANewAnomaly() {
    orders.loadDaily("100 100 150 150");

    assertThat(orders.anomalies())
        .map(it -> it.text("status"))
        .containsExactly("Active", "Resolved");
  }

  @Test
  void onlyAPassOnANewerReadingResolves() {
    String anomaly = anomalyOf(orders.loadDaily("100 150 150"));

    List<Json> verdicts =
        List.of(orders.load(2, 150), orders.load(9, 900), orders.load(orders.event()));

    assertThat(verdicts)
        .map(it -> it.text("outcome"))
        .containsExactly("passed", "not_asserted", "error");
    assertThat(api.patch(anomaly, "{comment: 'Still open?'}").ok().text("status"))
        .isEqualTo("Active");
  }

  @Test
  void anAcknowledgedAnomalyStaysOpenUntilItsCheckPasses() {
    String anomaly = anomalyOf(orders.loadDaily("100 100"));

    api.patch(anomaly, "{status: 'Acknowledged', comment: 'Looking.'}").expect(200);
    orders.load(3, 100);
    assertThat(api.get(anomaly).ok().texts("status", "occurrences"))
        .containsExactly("Acknowledged", "2");

    orders.load(4, 150);
    assertThat(api.get(anomaly).ok().text("status")).isEqualTo("Resolved");
    assertThat(api.items(anomaly + "/events").get(1).texts("change", "actor", "comment"))
        .containsExactly("triaged", "admin", "Looking.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Resolved", "Invalid", "Discarded"})
  void anArchivedAnomalyNeverReopensAndTheNextFailureOpensAnother(String status) {
    String anomaly = anomalyOf(orders.loadDaily("100 100"));

    api.patch(anomaly, "{status: '%s'}".formatted(status)).expect(200);

    api.patch(anomaly, "{status: 'Active'}").problem(409);
    assertThat(anomalyOf(orders.load(3, 100))).isNotEqualTo(anomaly);
    assertThat(api.get(anomaly).ok().text("status")).isEqualTo(status);
  }

  @Test
  void archivingACheckDiscardsItsOpenAnomaly() {
    String anomaly = anomalyOf(orders.loadDaily("100 100"));

    api.patch("/api/quality-checks/" + check.text("id"), "{status: 'Discarded'}").ok();

    waitFor("the anomaly to be discarded")
        .until(() -> api.get(anomaly).ok().text("status"), "Discarded"::equals);
  }

  private static String anomalyOf(Json verdict) {
    return route(verdict.number("results.0.anomaly_id"));
  }

  private static String route(long anomalyId) {
    return "/api/anomalies/" + anomalyId;
  }
}
