package io.plimsoll.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.lineage.LineageQueries;
import io.plimsoll.catalog.lineage.RelatedContainer;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.json.JsonReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenLineageTest extends SimulationFixture {
  @Test
  void anEventSentTwiceIsOneLoadAndItsAnomalyKnowsWhatFailsUpstreamAndWhatLiesDownstream() {
    List.of("raw", "staged", "orders", "report")
        .forEach(name -> writeRows(name + ".csv", name.equals("staged") ? 5 : 0));
    world.apply(
        """
        containers:
          - {name: lake/raw.csv, checks: [{template: table-not-empty}]}
          - {name: lake/orders.csv, checks: [{template: table-not-empty}]}
        """);

    complete("run-1", "elsewhere", "raw");
    complete("run-2", "raw", "staged");
    complete("run-3", "staged", "orders");
    complete("run-3", "staged", "orders");
    complete("run-4", "orders", "report");

    assertThat(anomalies())
        .extracting(AnomalyView::container, AnomalyView::loadId, AnomalyView::occurrences)
        .containsExactlyInAnyOrder(tuple("raw.csv", "run-1", 1L), tuple("orders.csv", "run-3", 1L));
    LineageQueries.Relatives relatives = relativesOfOrders();
    assertThat(relatives.failingUpstream())
        .extracting(RelatedContainer::container, RelatedContainer::distance)
        .containsExactly(tuple("raw.csv", 2));
    assertThat(relatives.downstream())
        .map(RelatedContainer::container)
        .containsExactly("report.csv");
  }

  @Test
  void aContainerWhoseCheckErrorsIsFailingUpstreamUntilItNoLongerDoes() {
    writeRows("raw.csv", 1);
    writeRows("orders.csv", 1);
    world.apply(
        "containers: [{name: lake/raw.csv, checks: [{template: no-nulls, fields: [amount]}]}]");
    write("raw.csv", "id\n1\n");
    complete("run-1", "elsewhere", "raw");
    complete("run-2", "raw", "orders");
    assertThat(relativesOfOrders().failingUpstream())
        .extracting(RelatedContainer::container, RelatedContainer::erroring)
        .containsExactly(tuple("raw.csv", true));

    world.advanceTo(at(1, "01:00"));
    writeRows("raw.csv", 1);
    complete("run-3", "elsewhere", "raw");

    assertThat(relativesOfOrders().failingUpstream()).isEmpty();
  }

  @Test
  void aRunThatFailedOverHttpIsNotJudgedWhenItCompletes() {
    writeRows("orders.csv", 0);
    world.apply("containers: [{name: lake/orders.csv, checks: [{template: table-not-empty}]}]");

    submit(
        """
        {"eventType": "FAIL", "job": {"namespace": "spark", "name": "orders"}, "run": {"runId": "run-1"}}
        """);
    complete("run-1", "raw", "orders");
    assertThat(anomalies()).isEmpty();

    complete("run-2", "raw", "orders");
    assertThat(anomalies()).map(AnomalyView::loadId).containsExactly("run-2");
  }

  private LineageQueries.Relatives relativesOfOrders() {
    return world.catalog.lineage().of(new ContainerName("lake", "orders.csv"), datastore -> true);
  }

  private void complete(String run, String input, String output) {
    String event =
        """
        {"eventType": "COMPLETE", "job": {"namespace": "spark", "name": "%3$s"}, "run": {"runId": "%s"},
         "inputs": [{"namespace": "file", "name": "%4$s/%2$s.csv"}],
         "outputs": [{"namespace": "file", "name": "%4$s/%3$s.csv"}]}
        """
            .formatted(run, input, output, world.lake);
    submit(event);
  }

  private void submit(String event) {
    world.request(
        () ->
            world
                .catalog
                .lineageEvents()
                .submit(JsonReader.foreign(event.getBytes(UTF_8)), null)
                .await()
                .indefinitely());
  }
}
