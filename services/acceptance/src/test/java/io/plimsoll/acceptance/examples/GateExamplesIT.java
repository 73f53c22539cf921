package io.plimsoll.acceptance.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Python;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateExamplesIT {
  private final Server server = Shared.server();
  private final Workspace workspace =
      Workspace.create().with("PLIMSOLL_URL", server.url()).with("PLIMSOLL_TOKEN", server.token());
  private final String name = Api.uniqueName();

  @ParameterizedTest(name = "{0} rows in {1}: exit code {2}")
  @CsvSource({"3, lake, 0", "2, lake, 1", "3, nowhere, 2"})
  void theShellGateRunsItsCommandOnlyAfterAGoodLoad(int rows, String datastore, int code)
      throws IOException {
    expectThreeRowsAndLoad(rows);
    Files.createSymbolicLink(workspace.path("bin/plimsoll"), Repository.LAUNCHER);

    workspace
        .start(
            Repository.ROOT.resolve("examples/gates/gate.sh"),
            datastore + "/" + name + ".csv",
            "run-81",
            "touch",
            "published")
        .awaitExit()
        .expect(code);

    assertThat(Files.exists(workspace.path("published"))).isEqualTo(code == 0);
  }

  /** The schema and the alias spell a file's name, so that this needs no database. */
  @ParameterizedTest(name = "{0} rows in {1}: exit code {2}")
  @CsvSource({
    "3, lake, 0, passed",
    "2, lake, 1, BLOCKED. .* has 2 rows",
    "3, partner, 2, could not tell. .*has no Active check",
    "3, nowhere, 2, could not tell. .*nowhere",
    "3, offline, 2, could not tell. .*cannot connect"
  })
  void theDbtGateJudgesEachTableThatWasBuiltAndNothingElse(
      int rows, String datastore, int code, String line) {
    expectThreeRowsAndLoad(rows);
    workspace.write(
        "target/run_results.json",
        Json.of(
                """
        {metadata: {invocation_id: 'run-81'}, results: [
          {unique_id: 'model.shop.orders', status: 'success'},
          {unique_id: 'model.shop.recent', status: 'success'},
          {unique_id: 'model.shop.totals', status: 'skipped'},
          {unique_id: 'unit_test.shop.orders.adds_up', status: 'pass'}]}
        """)
            .toString());
    workspace.write(
        "target/manifest.json",
        Json.of(
                """
        {nodes: {
          'model.shop.orders': {schema: '%s', alias: 'csv', config: {materialized: 'table'}},
          'model.shop.recent': {schema: 'public', alias: 'recent', config: {materialized: 'view'}},
          'model.shop.totals': {schema: 'public', alias: 'totals', config: {materialized: 'table'}}}}
        """
                    .formatted(name))
            .toString());

    Exit gate = Python.start(workspace, "gates/dbt_gate.py", datastore).awaitExit().expect(code);

    assertThat(gate.out()).hasLineCount(1).containsPattern(name + ".csv: " + line);
  }

  private void expectThreeRowsAndLoad(int rows) {
    server.workspace().write("lake/" + name + ".csv", Csv.withRows(rows));
    server
        .api()
        .container("lake", name + ".csv")
        .addCheck("{comparison: 'Absolute Value', min: 3}");
  }
}
