package io.plimsoll.acceptance.recovery;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.ServiceRules;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives a server some of everything that a backup or an upgrade must keep. Its dates are fixed. */
final class SampleInstallation {
  /** The webhook's address and secret come from variables. */
  static final String CONFIGURATION =
      """
      plimsoll:
        cycle: "0 0 29 2 *"
        datastores:
          partner: {push: true}
          lake: {path: lake}
        destinations:
          on-call: {type: webhook, url: "${HOOK_URL}", secret: "${HOOK_SECRET}"}
      """;

  private static final String CHECKS =
      """
      templates:
        - {name: never-empty, rule: compare, properties: {metric: row_count, fail: {min: 1}}}
      containers:
        - name: partner/eu_*
          checks: [{template: never-empty}]
        - name: partner/orders
          volume_tracking: true
          checks:
            - name: daily-growth
              rule: volumetric
              blocking: true
              properties: {comparison: Absolute Change, window_size: 1, min: 30, max: 70}
            - name: steady
              rule: compare
              properties: {metric: row_count, baselines: [previous_cycle], comparison: Percentage Change, fail: {min: -0.9, max: 9}}
        - name: partner/visits
          volume_tracking: true
          ai_volumetric_checks: true
          checks: [{name: usual, rule: dynamicThreshold}]
        - name: partner/nightly
          schedule: "0 3 1 1 *"
          checks: [{name: on-time, rule: expectedLoad, properties: {cron: "0 2 1 1 *"}}]
        - name: lake/sales.csv
          checks:
            - name: by-region
              rule: compare
              fields: [amount]
              properties: {metric: sum, group_by: [region], baselines: [1d], comparison: Percentage Change, fail: {min: -0.1, max: 0.1}}
      quiet_periods:
        - {name: move, containers: "partner/*", from: 2020-01-01, to: 2020-01-02}
      routes:
        - {containers: partner/orders, to: on-call, group_wait: 0s}
      """;

  private SampleInstallation() {}

  static Workspace connect(Workspace workspace, MockEndpoint webhook) {
    return workspace
        .with("PLIMSOLL_CONFIG", workspace.path("plimsoll.yaml").toString())
        .with("HOOK_URL", webhook.url().toString())
        .with("HOOK_SECRET", ServiceRules.WEBHOOK_SECRET);
  }

  static Server start(MockEndpoint webhook, int partitions) {
    Workspace workspace =
        connect(Workspace.create(), webhook)
            .with("PLIMSOLL_PARTITIONS", String.valueOf(partitions));
    workspace.write("plimsoll.yaml", CONFIGURATION);
    workspace.write("lake/sales.csv", "region,amount\nnorth,100.10\nsouth,200\n");
    return workspace.serve("--data-dir", workspace.path("data").toString());
  }

  /** Leaves {@code partner/orders} with an acknowledged anomaly, of which the webhook has heard. */
  static void tell(Server server, MockEndpoint webhook) {
    Api api = server.api();
    List<Map<String, Object>> days =
        IntStream.rangeClosed(1, 30)
            .mapToObj(
                day ->
                    Map.<String, Object>of(
                        "date",
                        Days.day(day).toString(),
                        "value",
                        1000 + 100 * day + day * day % 7))
            .toList();
    api.post(
            "/api/operations?wait=90",
            Json.of("{type: 'import', datastore: 'partner', container: 'visits'}")
                .with("days", days))
        .expect(200);
    api.send("POST", "/api/apply?source=git", "application/yaml", CHECKS).ok();
    api.post("/api/users", Json.of("{name: 'ada', levels: {partner: 'Author'}}")).ok();

    send(api, load("orders", "first", 1, 100));
    send(
        api,
        load("orders", "first-again", 1, 101).with("occurred_at", Days.at(1, "07:00").toString()));
    send(api, load("orders", "second", 2, 150));
    String anomaly = send(api, load("orders", "too-many", 3, 400)).text("results.0.anomaly_id");
    api.patch("/api/anomalies/" + anomaly, "{status: 'Acknowledged', comment: 'Looking.'}")
        .expect(200);
    send(api, sales(1));
    server.workspace().write("lake/sales.csv", "region,amount\nnorth,101\nsouth,20\n");

    api.find("partner", "orders").orElseThrow().awaitDay(Days.day(3), 400, 1);
    ContainerApi visits = api.find("partner", "visits").orElseThrow();
    waitFor("AI Managed checks").until(() -> visits.checks().size() > 1);
    waitFor("the notification")
        .until(
            () ->
                !api.items("/api/deliveries?status=delivered").isEmpty()
                    && !webhook.accepted().isEmpty());
  }

  /** Routes whose answers change with nothing but loads and edits. */
  static List<String> routes(Api api) {
    ContainerApi orders = api.find("partner", "orders").orElseThrow();
    String id = orders.route().replaceAll("\\D", "");
    return List.of(
        "/api/datastores",
        "/api/containers?datastore=partner&name=orders",
        "/api/containers?datastore=lake",
        "/api/quality-checks?container_id=" + id,
        "/api/users",
        "/api/templates?built_in=false",
        "/api/routes",
        "/api/quiet-periods",
        orders.route() + "/history",
        orders.route() + "/verdicts",
        api.find("partner", "visits").orElseThrow().route() + "/history",
        "/api/anomalies?datastore=partner&container=orders",
        "/api/anomalies/" + orders.anomalies().get(0).text("id") + "/events");
  }

  /** Loads whose verdicts need the history: one sent before, a rerun, and each kind of baseline. */
  static List<Json> sequel() {
    return List.of(
        load("orders", "second", 2, 150),
        load("orders", "first", 1, 110).with("attempt", 2),
        load("orders", "second-again", 2, 151).with("occurred_at", Days.at(2, "07:00").toString()),
        load("orders", "still-too-many", 4, 800),
        load("orders", "mended", 5, 850),
        load("visits", "stalled", 31, 4004),
        load("eu_orders", "new", 1, 0),
        sales(2));
  }

  /** The numbers of a load's verdict, without the words. */
  static Json judged(Api api, Json load) {
    Json verdict = send(api, load);
    List<ObjectNode> results =
        verdict.list("results").stream()
            .map(
                result ->
                    ((ObjectNode) result.node().deepCopy())
                        .retain(
                            "check",
                            "outcome",
                            "observed",
                            "baseline",
                            "value",
                            "min",
                            "max",
                            "breaches"))
            .toList();
    return Json.of("{}").with("outcome", verdict.text("outcome")).with("results", results);
  }

  static Json load(String container, String id, int day, long rows) {
    return Json.of("{datastore: 'partner'}")
        .with("container", container)
        .with("load_id", id)
        .with("occurred_at", Days.at(day, "06:00").toString())
        .with("total_rows", rows);
  }

  private static Json sales(int day) {
    return Json.of("{datastore: 'lake', container: 'sales.csv'}")
        .with("load_id", "day-" + day)
        .with("business_date", Days.day(day).toString());
  }

  private static Json send(Api api, Json load) {
    return api.post("/api/loads?wait=90", load).expect(200);
  }
}
