package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.DROP;
import static io.plimsoll.client.FakeServer.ok;
import static io.plimsoll.client.FakeServer.page;
import static io.plimsoll.client.FakeServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Received;
import io.plimsoll.client.FakeServer.Reply;
import io.plimsoll.client.json.JsonObject;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnomaliesTest extends CommandFixture {
  private static final String LIST = "GET /api/anomalies";
  private static final String EVENTS = "GET /api/anomaly-events";

  private static String anomaly(long id, String container, String status) {
    return "{`id`:%s,`datastore`:`partner`,`container`:`%s`,`status`:`%s`}"
        .formatted(id, container, status);
  }

  private static Reply event(int sequence, String change, String anomaly) {
    return ok(
        "{`items`:[{`change`:`%s`,`anomaly`:%s}],`last`:%s}".formatted(change, anomaly, sequence));
  }

  @Test
  void theOpenOnesOfEveryPageAreOneDocument() {
    server.on(LIST, page(2, anomaly(2, "a", "Active")), page(2, anomaly(1, "b", "Active")));

    assertThat(run("anomalies --output json")).isZero();

    assertThat(server.received())
        .extracting(Received::query)
        .containsExactly("status=open&page=1&size=1000", "status=open&page=2&size=1000");
    assertThat(JsonObject.parse(out.text().getBytes(UTF_8)).orElseThrow().children("items"))
        .hasSize(2);
  }

  @Test
  void aListThatChangesBetweenPagesIsReadAgain() {
    server.on(
        LIST, page(2, anomaly(2, "a", "Active")), page(1), page(1, anomaly(1, "b", "Active")));

    run("anomalies");

    assertThat(out.text()).contains("partner/b").doesNotContain("partner/a");
  }

  @Test
  void filtersGoToTheServer() {
    server.on(LIST, page(0));

    assertThat(run("anomalies --status resolved --container lake/a&b+c")).isZero();

    assertThat(server.received().get(0).query())
        .startsWith("status=Resolved&datastore=lake&container=a%26b%2Bc&");
    assertThat(out.text()).isEmpty();
    assertThat(err.text()).isEqualTo("No Resolved anomalies.\n");
  }

  @Test
  void followingMissesNothingAcrossARestartAndEndsWithItsReader() throws Exception {
    String open = anomaly(1, "orders", "Active");
    String resolved = anomaly(1, "orders", "Resolved");
    server.on(LIST, page(1, open));
    server.on(EVENTS, ok("{`last`:10}"), event(11, "opened", anomaly(2, "other", "Active")), DROP);
    FutureTask<Integer> follow = start("anomalies --follow --container partner/orders -o json");
    err.awaitText("Trying again");

    server.close();
    server.on(EVENTS, event(12, "resolved", resolved), ok("{`items`:[],`last`:12}"));
    server.start();
    out.awaitText("resolved");
    out.close();

    assertThat(follow.get()).isZero();
    assertThat(out.text().lines())
        .containsExactly(
            json("{`change`:`existing`,`anomaly`:" + open + "}"),
            json("{`change`:`resolved`,`anomaly`:" + resolved + "}"));
    assertThat(server.received()).extracting(Received::route).startsWith(EVENTS, LIST, EVENTS);
    assertThat(server.received())
        .extracting(Received::query)
        .containsSequence("after=10&wait=30", "after=11&wait=30");
  }

  @ParameterizedTest
  @CsvSource({"table, 1", "csv, 2"})
  void aStatusAlsoFiltersTheEvents(String format, int lines) {
    server.on(LIST, page(0));
    server.on(
        EVENTS,
        ok("{`last`:0}"),
        event(1, "opened", anomaly(1, "orders", "Active")),
        event(2, "triaged", anomaly(1, "orders", "Invalid")),
        problem(401, "Revoked."));

    assertThat(run("anomalies --follow --status archived --output " + format)).isEqualTo(2);
    assertThat(out.text()).contains("triaged", "Invalid").hasLineCount(lines);
  }
}
