package io.plimsoll.acceptance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Archive;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.acceptance.manual.Readme;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs the README's first command from the unpacked archive. */
@StartsServers
class DemoIT {
  private final Workspace workspace = Workspace.create().through(Archive.path("plimsoll"));

  @Test
  void theDemoPassesAHealthyLoadCatchesEachOfItsFiveFaultsAndKeepsServing() {
    try (Server demo =
        Server.onceReady(
            workspace, Readme.start(workspace, Archive.path("plimsoll"), Readme.line("demo")))) {
      demo.program().awaitOutput("keeps serving");

      assertThat(demo.program().out())
          .containsSubsequence(
              "lake/orders.csv: passed",
              "lake/payments.csv: failed, BLOCKED",
              "has not changed since yesterday",
              "(no change); expected",
              "lake/shipments.csv: failed, BLOCKED",
              "grew by 400 rows",
              "lake/signups.csv: failed",
              "failed  ai-daily-change",
              "grew by 66 rows",
              "lake/sales.csv: failed, BLOCKED",
              "amount is about 100 times its usual size",
              "lake/stock.csv: failed",
              "stock.csv was last modified 3d");
      assertThat(
              demo.cli()
                  .run("anomalies", "--output", "json")
                  .expect(0)
                  .json()
                  .each("items", "container"))
          .containsOnly("payments.csv", "shipments.csv", "signups.csv", "sales.csv", "stock.csv");
      assertThat(demo.api().find("lake", "signups.csv").orElseThrow().checks())
          .map(check -> check.text("ai_managed"))
          .containsOnly("true");
      demo.cli().run("load", "partner/invoices", "--total-rows", "0", "--wait").expect(1);
      demo.cli().write("home/demo/demo/lake/refunds.csv", Csv.withRows(7));
      assertThat(demo.cli().run("load", "lake/refunds.csv", "--wait").expect(2).out())
          .contains("7 rows");
    }
  }

  @Test
  void theDemoLeavesAFolderThatIsNotItsOwnAlone() {
    Path kept = workspace.write("mine/notes.txt", "Keep this.");

    Exit exit = workspace.startOnFreePorts("demo", "--data-dir", "mine").awaitExit();

    assertThat(exit.refusal()).contains("--data-dir");
    assertThat(kept).hasContent("Keep this.");
  }
}
