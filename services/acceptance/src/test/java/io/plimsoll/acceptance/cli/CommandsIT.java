package io.plimsoll.acceptance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import org.junit.jupiter.api.Test;

class CommandsIT {
  private final Server server = Shared.server();
  private final Workspace cli = server.cli();

  @Test
  void importedHistoryIsTheBaselineOfTheNextLoadAndIsNotJudged() {
    ContainerApi orders = server.api().pushContainer();
    orders.addCheck("{comparison: 'Absolute Change', window_size: 2, min: 30, max: 70}");
    cli.write(
        "history.csv",
        "\uFEFFDate;Value\r\n4 Mar 2025;1 900\r\n3 Mar 2025;1 000\r\n2 Mar 2025;0\r\n");

    cli.run("import", orders.fullName(), "history.csv").expect(0);
    cli.run("import", orders.fullName(), "history.csv").expect(0);

    assertThat(orders.load(3, 1050).at("results.0").texts("baseline", "outcome"))
        .containsExactly("1000", "passed");
    assertThat(orders.anomalies()).isEmpty();
    orders.awaitDay(Days.day(2), 1900, 1);
  }

  @Test
  void aScanJudgesAContainerThatLoadsDoNot() {
    ContainerApi file =
        server.api().container("lake", Api.uniqueName() + ".csv").set("{scan_on_load: false}");
    file.addCheck("{comparison: 'Absolute Value', min: 100, max: 1000}");

    cli.write("lake/" + file.name(), Csv.withRows(45));
    assertThat(file.load(file.event()).list("results")).isEmpty();
    assertThat(cli.run("scan", file.fullName()).expect(1).out()).contains("has 45 rows");

    cli.write("lake/" + file.name(), Csv.withRows(640));
    Json operation = cli.run("scan", file.fullName(), "--output", "json").expect(0).json();
    assertThat(operation.texts("status", "outcome", "verdicts.0.row_count"))
        .containsExactly("success", "passed", "640");
  }

  @Test
  void aScanOfADatastoreCoversItsContainersAndCannotTellWhenItIsDown() {
    ContainerApi table = server.api().container("offline", Api.uniqueName());
    String check = table.addCheck("{comparison: 'Absolute Value', min: 1}");

    assertThat(cli.run("scan", "offline").expect(1).out()).contains(table.fullName());

    server.api().patch(check, "{blocking: false}").ok();
    assertThat(cli.run("scan", table.fullName()).expect(2).out()).contains("cannot connect");
  }

  @Test
  void anomaliesListsOnlyTheOpenOnes() {
    ContainerApi orders = server.api().pushContainer();
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    String open = orders.loadDaily("1 100 2").text("results.0.anomaly_id");

    Json listed =
        cli.run("anomalies", "--container", orders.fullName(), "--output", "json").expect(0).json();

    assertThat(listed.each("items", "id")).containsExactly(open);
  }

  @Test
  void followPrintsWhatIsOpenAndThenEachEventAsItHappens() {
    ContainerApi orders = server.api().pushContainer();
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    orders.load(1, 1);

    try (Program follower =
        cli.start("anomalies", "--follow", "--container", orders.fullName(), "--output", "json")) {
      follower.awaitOutput("existing");
      orders.load(2, 2);
      orders.load(3, 100);
      follower.awaitOutput("\"resolved\".*\\n");

      assertThat(follower.out().lines().map(line -> Json.parse(line).text("change")))
          .containsExactly("existing", "recurred", "resolved");
    }
  }

  @Test
  void aClientFindsTheLocalServerAndItsTokenWithoutSettings() {
    ContainerApi orders = server.api().pushContainer();
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");

    server
        .workspace()
        .without("PLIMSOLL_URL")
        .run("load", orders.fullName(), "--total-rows", "1", "--wait")
        .expect(0);

    assertThat(orders.verdicts()).hasSize(1);
  }
}
