package io.plimsoll.acceptance.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.SharedWarehouse;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.acceptance.fixture.Workspace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names, filters and numbers that must survive the whole way to a database and back. */
class HardValuesIT {
  private final Server server = SharedWarehouse.server();
  private final String table = "public." + Api.uniqueName();

  @Test
  void namesInAnyScriptKeepTheirCharactersWithClientAndServerInTheAsciiLocale() {
    SharedWarehouse.execute(
        "CREATE TABLE "
            + table
            + " AS SELECT * FROM (VALUES (3, '東京'), (4, '東京'), (5, '大阪')) t(\"größe\", \"城市\")");
    Workspace cli = server.cli().with("LC_ALL", "C");
    cli.write(
        table + ".yaml",
        """
        containers:
          - name: warehouse/%s
            checks:
              - {template: sum-range, fields: [größe], filter: "\\"城市\\" = '東京'", properties: {fail: {max: 7}}}
        """
            .formatted(table));

    cli.run("apply", table + ".yaml").expect(0);

    assertThat(cli.run("load", "warehouse/" + table, "--id", "läuft", "--wait").expect(0).out())
        .contains(
            "passed",
            "load läuft",
            "The sum of größe in " + table + " is 7;",
            "[filter: \"城市\" = '東京']");
    assertThat(cli.run("export").expect(0).out())
        .contains("fields: [größe]", "filter: '\"城市\" = ''東京'''");
  }

  @ParameterizedTest
  @ValueSource(strings = {"note LIKE '5%' OR note::text IN ('why?', 'a:b', 'it''s')", "doc ? 'k'"})
  void aFilterReachesTheDatabaseAndComesBackAsItWasWritten(String filter) {
    SharedWarehouse.execute(
        "CREATE TABLE "
            + table
            + " AS SELECT * FROM (VALUES ('a:b', jsonb_build_object('k', 1)), ('other', NULL)) t(note, doc)");
    ContainerApi notes = server.api().container("warehouse", table);

    notes
        .tryCheck(
            "{metric: 'row_count', fail: {min: 1}}",
            Json.of("{rule: 'compare'}").with("filter", filter).toString())
        .ok();

    assertThat(notes.checks().get(0).text("filter")).isEqualTo(filter);
    Json result = notes.load(notes.event()).at("results.0");
    assertThat(result.text("observed")).isEqualTo("1");
    assertThat(result.text("sql")).contains(filter);
  }

  @Test
  void anAverageThatIsNotFiniteIsAnErrorInValidJsonAndEntersNoHistory() {
    SharedWarehouse.execute(
        "CREATE TABLE "
            + table
            + " AS SELECT CAST(x AS float8) FROM (VALUES ('1'), ('3'), ('NaN')) t(x)");
    ContainerApi numbers = server.api().container("warehouse", table);
    String history =
        "/api/quality-checks/%s/history"
            .formatted(
                numbers
                    .tryCheck("{metric: 'avg', fail: {min: 0}}", "{rule: 'compare', fields: ['x']}")
                    .ok()
                    .text("id"));

    assertThat(
            numbers
                .load(numbers.event().with("business_date", "2026-03-03"))
                .at("results.0")
                .texts("outcome", "observed"))
        .containsExactly("error", null);

    SharedWarehouse.execute("DELETE FROM " + table + " WHERE x = 'NaN'");
    numbers.load(numbers.event().with("business_date", "2026-03-04"));
    Waiting.waitFor("the later day")
        .untilAsserted(
            () ->
                assertThat(server.api().items(history))
                    .map(it -> it.texts("date", "last"))
                    .containsExactly(List.of("2026-03-04", "2")));
  }
}
