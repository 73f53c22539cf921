package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.DROP;
import static io.plimsoll.client.FakeServer.ok;
import static io.plimsoll.client.FakeServer.page;
import static io.plimsoll.client.FakeServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Reply;
import io.plimsoll.client.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationCommandsTest extends CommandFixture {
  private static final String POST = "POST /api/operations";
  private static final String POLL = "GET /api/operations/7";
  private static final String VERDICTS = "GET /api/operations/7/verdicts";
  private static final String PASSED = verdict("orders", "passed", false, "passed");
  private static final String UNJUDGED = verdict("users", "not_asserted", false, "not_asserted");
  private static final String BLOCKED = verdict("items", "failed", true, "failed");

  private static Reply operation(String status, boolean blocked) {
    return ok(
        "{`id`:7,`type`:`scan`,`status`:`%s`,`blocked`:%s,`error`:%s,`total`:3,`done`:1}"
            .formatted(status, blocked, status.equals("failure") ? "`No such table.`" : "null"));
  }

  @Test
  void aScanWaitsAndCombinesEveryPageOfVerdicts() {
    server.on(POST, operation("running", false));
    server.on(POLL, operation("running", false), problem(503, "Busy."), operation("success", true));
    server.on(VERDICTS, page(3, PASSED, UNJUDGED), page(3, BLOCKED));

    assertThat(run("scan partner --strict --business-date 2026-03-03")).isEqualTo(1);

    assertThat(server.received().get(0).body())
        .isEqualTo(json("{`type`:`scan`,`datastore`:`partner`,`business_date`:`2026-03-03`}"));
    assertThat(out.text())
        .endsWith("3 containers: 1 passed, 1 not_asserted, 1 failed; 1 blocked.\n");
  }

  @ParameterizedTest
  @CsvSource({"scan partner, 0", "scan partner --strict, 2"})
  void oneUnjudgedContainerMattersOnlyWhenStrict(String arguments, int exit) {
    server.on(POST, operation("success", false));
    server.on(VERDICTS, page(2, UNJUDGED, PASSED));

    assertThat(run(arguments + " --output json")).isEqualTo(exit);
    assertThat(JsonObject.parse(out.text().getBytes(UTF_8)).orElseThrow().children("verdicts"))
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"scan partner, 0", "scan partner --strict, 2"})
  void aScanOfNothingSaysSo(String arguments, int exit) {
    server.on(POST, operation("success", false));
    server.on(VERDICTS, page(0));

    assertThat(run(arguments)).isEqualTo(exit);
    assertThat(err.text()).contains("Nothing was scanned");
  }

  @ParameterizedTest
  @CsvSource({"false, 2", "true, 1"})
  void aKnownBlockWinsOverATimeOut(boolean blocked, int exit) {
    server.on(POST, operation("running", false));
    server.on(POLL, operation("running", blocked));
    server.on(VERDICTS, problem(503, "Busy."));

    assertThat(run("scan partner --timeout 1s")).isEqualTo(exit);
    assertThat(err.text())
        .contains("Timed out after 1s. The scan has done 1 of 3", "plimsoll abort 7");
  }

  @Test
  void aTimeOutDuringAnOutageStillSaysHowToAbort() {
    server.on(POST, operation("running", false));
    server.on(POLL, problem(503, "Busy."));

    assertThat(run("scan partner --timeout 1s")).isEqualTo(2);
    assertThat(err.text()).contains("Timed out after 1s.", "plimsoll abort 7");
  }

  @ParameterizedTest
  @CsvSource({"false, 2", "true, 1"})
  void anAbortedScanPrintsWhatWasJudged(boolean blocked, int exit) {
    server.on(POST, operation("aborted", blocked));
    server.on(VERDICTS, page(1, blocked ? BLOCKED : PASSED));

    assertThat(run("scan partner")).isEqualTo(exit);
    assertThat(out.text()).startsWith("partner/");
    assertThat(err.text()).isEqualTo("error: The scan was aborted with 1 of 3 done.\n");
  }

  @Test
  void eachCategoryIsSentOnce() {
    server.on(POST, operation("success", false));
    server.on(VERDICTS, page(1, PASSED));

    assertThat(
            run("scan partner --category metadata --category data_integrity --category METADATA"))
        .isZero();
    assertThat(server.received().get(0).body())
        .contains(json("`categories`:[`metadata`,`data_integrity`]"));
  }

  @Test
  void abortingSucceedsOnlyWhileTheOperationRuns() {
    server.on(
        "POST /api/operations/7/abort",
        operation("scan", "aborted", 1, 3),
        problem(409, "It has ended."));

    assertThat(run("abort 7")).isZero();
    assertThat(run("abort 7")).isEqualTo(2);
    assertThat(out.text()).isEqualTo("partner: aborted scan 7 with 1 of 3 done\n");
    assertThat(err.text()).isEqualTo("error: It has ended.\n");
  }

  @Test
  void aFailedOperationCouldNotBeTold() {
    server.on(POST, operation("failure", false));
    server.on(VERDICTS, page(0));

    assertThat(run("scan partner/orders")).isEqualTo(2);
    assertThat(err.text()).isEqualTo("error: The scan failed: No such table.\n");
  }

  @Test
  void anOperationThatMayHaveStartedIsNotStartedAgain() {
    server.on(POST, DROP, operation("success", false));

    assertThat(run("scan partner")).isEqualTo(2);
    assertThat(server.received()).hasSize(1);
  }

  @Test
  void anImportSendsTheDaysThatHaveACount() throws IOException {
    server.on(POST, operation("running", false));
    server.on(POLL, operation("success", false));
    Path file = file("h.csv", "date,value\n04/03/2026,220\n03/03/2026,\n02/03/2026,150\n");

    assertThat(run("import --date-format dd/MM/yyyy partner/orders", file)).isZero();

    assertThat(server.received().get(0).body())
        .isEqualTo(
            json(
                "{`type`:`import`,`datastore`:`partner`,`container`:`orders`,`days`:["
                    + "{`date`:`2026-03-02`,`value`:150},{`date`:`2026-03-04`,`value`:220}]}"));
    assertThat(out.text()).isEqualTo("partner/orders: imported 2 days, 2026-03-02 to 2026-03-04\n");
    assertThat(err.text()).contains("line 3: skipped 2026-03-03");
  }
}
