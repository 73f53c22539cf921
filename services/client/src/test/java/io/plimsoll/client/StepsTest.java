package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.page;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest extends CommandFixture {
  private static final String POST = "POST /api/operations";
  private static final String STEPS = "GET /api/operations/7/steps";
  private static final String OWN = "{`container`:`*`,`status`:`success`}";
  private static final String GONE =
      "{`container`:`users`,`status`:`failure`,`error`:`No table.`,`columns`:[]}";
  private static final String ORDERS =
      "{`container`:`orders`,`status`:`success`,`row_count`:1300,`columns`:["
          + "{`name`:`amount`,`type`:`numeric`,`null_count`:2,`distinct_count`:280,"
          + "`min`:`-0.5`,`max`:`99`,`mean`:`41.3`},{`name`:`note`,`type`:`text`,`min`:`-1+A1`}]}";

  @Test
  void aSyncCountsContainersAndSaysWhichCameBack() {
    server.on(POST, operation("sync", "success", 12, 12));
    server.on(STEPS, page(3, OWN, ORDERS, GONE));

    assertThat(run("sync partner")).isZero();
    assertThat(server.received().get(0).body())
        .isEqualTo(json("{`type`:`sync`,`datastore`:`partner`}"));
    assertThat(out.text())
        .isEqualTo(
            """
            partner: found 12 containers, 2 new
            partner/orders: Available again
            partner/users: still Inaccessible: No table.
            """);
  }

  @Test
  void aSyncThatTriedNothingAgainStillHasARowForItsCounts() {
    server.on(POST, operation("sync", "success", 12, 12));
    server.on(STEPS, page(1, OWN));

    assertThat(run("sync partner -o csv")).isZero();
    assertThat(out.text())
        .isEqualTo("datastore,found,added,container,status,error\npartner,12,2,,,\n");
  }

  @Test
  void anAbortedSyncPrintsWhatItHadFound() {
    server.on(POST, operation("sync", "aborted", 5, 12));
    server.on(STEPS, page(1, OWN));

    assertThat(run("sync partner")).isEqualTo(2);
    assertThat(out.text()).isEqualTo("partner: found 12 containers, 2 new so far\n");
  }

  @Test
  void aProfileShowsEachContainersStatisticsOrItsReason() {
    server.on(POST, operation("profile", "failure", 2, 2));
    server.on(STEPS, page(2, ORDERS, GONE));

    assertThat(run("profile partner")).isEqualTo(2);
    assertThat(out.text())
        .isEqualTo(
            """
            partner/orders: 1,300 rows
              column  type     nulls  distinct  min    max  mean
              amount  numeric  2      280       -0.5   99   41.3
              note    text                      -1+A1

            partner/users: failed: No table.
            """);
  }

  @Test
  void aProfilesCsvKeepsNegativeNumbersAndFailedContainers() {
    server.on(POST, operation("profile", "failure", 2, 2));
    server.on(STEPS, page(2, ORDERS, GONE));

    assertThat(run("profile partner -o csv")).isEqualTo(2);
    assertThat(out.text().lines().skip(1))
        .containsExactly(
            "partner,orders,success,,1300,amount,numeric,2,280,-0.5,99,41.3",
            "partner,orders,success,,1300,note,text,,,'-1+A1,,",
            "partner,users,failure,No table.,,,,,,,,");
  }

  @ParameterizedTest
  @CsvSource({"table, x...", "json, xy", "csv, xy"})
  void onlyTheTableShortensLongText(String format, String ending) {
    server.on(POST, operation("profile", "success", 1, 1));
    server.on(STEPS, page(1, ORDERS.replace("-1+A1", "x".repeat(40) + "y")));

    assertThat(run("profile partner/orders -o " + format)).isZero();
    assertThat(out.text()).contains(ending);
  }
}
