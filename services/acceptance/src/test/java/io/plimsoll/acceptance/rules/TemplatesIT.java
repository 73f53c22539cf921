package io.plimsoll.acceptance.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.SharedWarehouse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesIT {
  private final Api api = SharedWarehouse.server().api();
  private final String table = "public." + Api.uniqueName();
  private final ContainerApi orders = api.container("warehouse", table);

  @BeforeEach
  void createTable() {
    SharedWarehouse.execute(
        "CREATE TABLE "
            + table
            + " AS SELECT * FROM (VALUES (1, 'a@b.co'), (2, NULL)) t(id, email)");
  }

  @Test
  void oneRequestListsAllTheBuiltInTemplates() {
    assertThat(api.get("/api/templates?built_in=true").ok().list("items")).hasSize(70);
  }

  @Test
  void aDryRunShowsTheFailingRowsAndLeavesNoTrace() {
    Json result =
        api.post("/api/quality-checks/dry-run", check("{template: 'no-nulls', fields: ['EMAIL']}"))
            .ok();

    assertThat(result.texts("outcome", "observed")).containsExactly("failed", "1");
    assertThat(result.text("failing_rows_sql")).contains("IS NULL");
    assertThat(orders.checks()).isEmpty();
    assertThat(orders.verdicts()).isEmpty();
    assertThat(orders.anomalies()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"true); commit; delete from t; --", "emial = 1", "id >"})
  void aFilterThatCannotRunIsRefusedByName(String filter) {
    Json check = check("{template: 'table-not-empty'}").with("filter", filter);

    assertThat(api.post("/api/quality-checks", check).problem(422).text("field"))
        .isEqualTo("filter");
  }

  @Test
  void aLockedTemplateIsAppliedAndEditedOverHttp() {
    String template =
        "/api/templates/"
            + api.post(
                    "/api/templates",
                    Json.of(
                            "{locked: true, rule: 'compare', properties: {metric: 'row_count', fail: {min: 1}}}")
                        .with("name", table))
                .expect(201)
                .text("id");
    api.post(
            template + "/apply",
            Json.of("{container_ids: [%s]}".formatted(check("{}").text("container_id"))))
        .expect(201);

    api.patch(template, "{properties: {fail: {min: 3}}}").ok();

    assertThat(orders.load(orders.event()).texts("outcome", "results.0.min"))
        .containsExactly("failed", "3");
  }

  private Json check(String fields) {
    return Json.of(fields).with("container_id", api.get(orders.route()).ok().number("id"));
  }
}
