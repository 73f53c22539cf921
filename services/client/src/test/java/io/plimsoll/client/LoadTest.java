package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.DROP;
import static io.plimsoll.client.FakeServer.accepted;
import static io.plimsoll.client.FakeServer.ok;
import static io.plimsoll.client.FakeServer.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Received;
import io.plimsoll.client.FakeServer.Reply;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest extends CommandFixture {
  private static final String POST = "POST /api/loads";
  private static final String POLL = "GET /api/loads/verdict";
  private static final Reply RECEIPT =
      accepted(
          "{`load_id`:`run-81`,`datastore`:`partner`,`container`:`orders`,"
              + "`link`:`/api/loads/verdict?load_id=run-81`}");
  private static final Reply BLOCKED = ok(verdict("orders", "failed", true, "failed"));

  @Test
  void optionsBecomeTheEventAndTheClockIsTheAttempt() {
    server.on(POST, RECEIPT);

    assertThat(
            run(
                "load partner/2026/注文 --id @run --business-date 2026-03-03 --total-rows 300"
                    + " --at 2026-03-04T15:00:00+09:00 --rows-written 80 --backfill"))
        .isZero();

    assertThat(server.received())
        .containsExactly(
            new Received(
                POST,
                null,
                "Bearer secret",
                "application/json",
                json(
                    "{`datastore`:`partner`,`container`:`2026/注文`,`load_id`:`@run`,`attempt`:"
                        + NOW.toEpochMilli()
                        + ",`occurred_at`:`2026-03-04T06:00:00Z`,`business_date`:`2026-03-03`,"
                        + "`rows_written`:80,`total_rows`:300,`backfill`:true}")));
    assertThat(out.text()).isEqualTo("partner/orders: load run-81 accepted\n");
    assertThat(err.text()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--wait,   passed,       false, passed,              0",
    "--wait,   warned,       false, warned,              0",
    "--wait,   failed,       false, failed,              0",
    "--wait,   failed,       true,  failed,              1",
    "--wait,   not_asserted, false, not_asserted,        0",
    "--wait,   error,        false, error,               0",
    "--strict, passed,       false, passed,              0",
    "--strict, failed,       false, failed,              0",
    "--strict, not_asserted, false, not_asserted,        2",
    "--strict, error,        false, error,               2",
    "--strict, warned,       false, warned not_asserted, 2",
    "--strict, failed,       true,  failed error,        1",
    "--wait,   splendid,     false, passed,              2",
  })
  void theVerdictSetsTheExitCode(
      String option, String outcome, boolean blocked, String results, int exit) {
    server.on(POST, ok(verdict("orders", outcome, blocked, results.split(" "))));

    assertThat(run("load partner/orders " + option)).isEqualTo(exit);
  }

  @Test
  void aRepeatedVerdictAndATwinAreWarnedOf() {
    server.on(
        POST,
        ok(
            "{`datastore`:`w`,`container`:`public.orders`,`outcome`:`passed`,`blocked`:false,`results`:[],`repeated`:true,`twins`:[`orders`]}"));

    assertThat(run("load w/orders --wait")).isZero();
    assertThat(err.text())
        .contains("the verdict is a repeat", "w/orders reads the same table as w/public.orders");
  }

  @Test
  void aMistypedTableGetsTheNearestCheckedContainerBesideItsError() {
    server.on(
        POST,
        ok(
            "{`datastore`:`w`,`container`:`ordres`,`outcome`:`error`,`blocked`:false,`error`:`No table.`,`results`:[],`unchecked`:true,`nearest_checked`:`orders`}"));

    assertThat(run("load w/ordres --wait")).isEqualTo(2);
    assertThat(err.text()).contains("that has one is w/orders.", "No table.");
  }

  @Test
  void anUnreadableContainerCouldNotBeTold() {
    server.on(POST, ok("{`outcome`:`error`,`blocked`:false,`error`:`No table.`,`results`:[]}"));

    assertThat(run("load partner/orders --wait")).isEqualTo(2);
    assertThat(out.text()).contains("No table.");
  }

  @Test
  void aVerdictWithNoResultsSaysThatNoCheckWasJudged() {
    server.on(POST, ok(verdict("orders", "not_asserted", false)));

    assertThat(run("load partner/orders --wait")).isZero();
    assertThat(out.text()).contains("No check was judged.");
  }

  @Test
  void anErrorWithNoResultsCouldNotBeToldEvenWithoutAReason() {
    server.on(POST, ok(verdict("orders", "error", false)));

    assertThat(run("load partner/orders --wait")).isEqualTo(2);
    assertThat(out.text()).contains("Nothing could be measured").doesNotContain("No check");
    assertThat(err.text()).contains("partner/orders could not be read: Nothing could be measured");
  }

  @ParameterizedTest
  @CsvSource({"estimate, (an estimate of 300 rows)", "exact, (300 rows)"})
  void anEstimatedRowCountIsCalledOne(String source, String shown) {
    server.on(
        POST,
        ok(
            "{`outcome`:`passed`,`blocked`:false,`row_count`:300,`count_source`:`%s`,`results`:[]}"
                .formatted(source)));

    assertThat(run("load partner/orders --wait")).isZero();
    assertThat(out.text()).contains(shown);
  }

  @Test
  void aResendIsTheSameLoad() {
    server.on(POST, DROP, problem(503, "Kafka is down."), RECEIPT);

    assertThat(run("load partner/orders")).isZero();

    assertThat(server.received()).hasSize(3).containsOnly(server.received().get(0));
    assertThat(server.received().get(0).body()).contains("load_id");
  }

  @Test
  void waitingPollsTheLink() {
    server.on(POST, RECEIPT);
    server.on(POLL, RECEIPT, BLOCKED);

    assertThat(run("load partner/orders --wait")).isEqualTo(1);
    assertThat(server.received())
        .extracting(Received::query)
        .containsExactly("wait=30", "load_id=run-81&wait=30", "load_id=run-81&wait=30");
  }

  @Test
  void waitingRidesOutARestart() throws Exception {
    server.on(POST, RECEIPT);
    server.on(POLL, problem(503, "Stopping."));
    FutureTask<Integer> load = start("load partner/orders --wait");
    err.awaitText("Trying again");

    server.close();
    server.on(POLL, BLOCKED);
    server.start();

    assertThat(load.get()).isEqualTo(1);
  }

  @Test
  void aTimeOutCouldNotBeTold() {
    server.on(POST, RECEIPT);
    server.on(POLL, RECEIPT);

    assertThat(run("load partner/orders --wait --timeout 1")).isEqualTo(2);
    assertThat(server.received().get(0).query()).isEqualTo("wait=1");
    assertThat(out.text()).isEmpty();
    assertThat(err.text()).startsWith("error: Timed out after 1s.").hasLineCount(1);
  }

  @Test
  void aLinkCannotLeaveTheServer() {
    server.on(POST, accepted("{`link`:`" + server.url() + "/api/loads/verdict`}"));

    assertThat(run("load partner/orders --wait")).isEqualTo(2);
    assertThat(server.received()).hasSize(1);
  }
}
