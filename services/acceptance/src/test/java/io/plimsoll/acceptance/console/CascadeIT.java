package io.plimsoll.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Waiting;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A failure whose cause lies upstream, in the API, on the command line and in the console. */
class CascadeIT {
  private final Server server = Shared.server();
  private final Api api = server.api();

  @Test
  void aSourceThatNobodyReadIsScannedAndNamedAsTheCause() {
    ContainerApi raw = emptyFile();
    ContainerApi staged = emptyFile();
    ContainerApi orders = emptyFile();
    complete(raw, staged);
    complete(staged, orders);

    String anomaly =
        "/anomalies/"
            + Waiting.waitFor("the anomaly")
                .until(orders::anomalies, it -> !it.isEmpty())
                .get(0)
                .text("id");
    Waiting.waitFor("the cause")
        .untilAsserted(
            () ->
                assertThat(
                        server
                            .cli()
                            .run("anomalies", "--container", orders.fullName())
                            .expect(0)
                            .out())
                    .contains("Likely cause upstream: " + raw.fullName()));
    assertThat(api.get("/api" + anomaly).ok().toString())
        .containsPattern("upstream_cause[^}]*" + raw.name());

    try (Chromium admin = Chromium.signedIn(server, "admin", server.token())) {
      admin.page.navigate("/");
      admin.sees(
          ".cascade:has-text('" + orders.name() + "')",
          raw.name() + " is the likely cause for 2 containers");
      admin.page.navigate(anomaly);
      admin.sees("#cause", raw.fullName() + ", 2 steps upstream");
      admin.sees("#lineage", staged.fullName());
      admin.page.navigate(ConsoleIT.pageOf(staged));
      admin.follow("Lineage");
      admin.sees("#lineage tr:has-text('Upstream')", raw.fullName());
      admin.sees("#lineage tr:has-text('Downstream')", orders.fullName());
    }
  }

  private ContainerApi emptyFile() {
    ContainerApi file = api.container("lake", Api.uniqueName() + ".csv");
    server.workspace().write("lake/" + file.name(), "id,amount\n");
    file.addCheck("{comparison: 'Absolute Value', min: 1}");
    return file;
  }

  private void complete(ContainerApi input, ContainerApi output) {
    api.post(
            "/api/v1/lineage",
            Json.of(
                """
                {eventType: 'COMPLETE', job: {namespace: 'airflow', name: '%s'}, run: {runId: '%s'},
                 inputs: [{namespace: 'file', name: '%s'}], outputs: [{namespace: 'file', name: '%s'}]}
                """
                    .formatted(output.name(), UUID.randomUUID(), pathOf(input), pathOf(output))))
        .ok();
  }

  private String pathOf(ContainerApi file) {
    return server.workspace().path("lake/" + file.name()).toString();
  }
}
