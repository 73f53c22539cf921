package io.plimsoll.acceptance.benchmarks;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestDatabase;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How long each page takes over a {@link LargeCatalog}, on both databases, and how many statements
 * it runs.
 */
final class ConsoleBenchmark {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 9;
  private static final int TARGET_MILLIS = 300;

  /** A list has 50 rows, so a query for each would be over this. */
  private static final int TARGET_STATEMENTS = 25;

  private static final Pattern STATEMENTS =
      Pattern.compile("(?m)^plimsoll_catalog_statements_total\\S* (\\S+)");

  private record Cost(String page, double millis, double statements) {}

  private ConsoleBenchmark() {}

  static List<Figure> run() {
    Workspace embedded = Shared.laptop();
    try (TestDatabase database = TestDatabase.create()) {
      return Stream.concat(
              measure("SQLite", embedded, "jdbc:sqlite:" + embedded.path("catalog.db")).stream(),
              measure("PostgreSQL", Shared.laptop(), database.ownerUrl()).stream())
          .toList();
    }
  }

  private static List<Figure> measure(String engine, Workspace workspace, String url) {
    try (Server server = workspace.with("PLIMSOLL_CATALOG_URL", url).serve()) {
      List<String> pages = pagesOf(LargeCatalog.seed(server.api()));
      LargeCatalog.multiply(url);
      List<Cost> costs =
          pages.stream()
              .map(page -> costOf(server.api(), page))
              .sorted(comparing(Cost::millis))
              .toList();
      costs.forEach(cost -> System.err.println(engine + " " + cost));
      Cost slowest = costs.get(costs.size() - 1);
      return List.of(
          Figure.of(
              "Console on %s: the median of %d pages".formatted(engine, costs.size()),
              costs.get(costs.size() / 2).millis(),
              "ms"),
          Figure.of(
                  "Console on %s: the slowest page, `%s`".formatted(engine, slowest.page()),
                  slowest.millis(),
                  "ms")
              .under(TARGET_MILLIS),
          Figure.of(
                  "Console on %s: most statements for a page".formatted(engine),
                  costs.stream().mapToDouble(Cost::statements).max().orElseThrow(),
                  "statements")
              .under(TARGET_STATEMENTS));
    }
  }

  private static List<String> pagesOf(ContainerApi seed) {
    String container = seed.route().replace("/api", "");
    String dynamic = seed.checks().get(1).text("id");
    String anomaly =
        seed.anomalies().stream()
            .filter(it -> it.text("check_id").equals(dynamic))
            .findFirst()
            .orElseThrow()
            .text("id");
    return List.of(
        "/",
        "/anomalies",
        "/anomalies?status=archived&q=orders_99",
        "/anomalies/" + anomaly,
        "/datastores",
        "/containers",
        "/containers?page=200",
        "/containers?q=orders_99",
        "/containers?state=Failing",
        "/containers/new",
        container,
        container + "?volume_check=" + dynamic,
        container + "/metrics",
        container + "/checks",
        container + "/loads",
        container + "/operations",
        container + "/settings",
        "/checks",
        "/checks?page=600",
        "/checks?outcome=failed&q=orders_99",
        "/checks/new",
        "/checks/editor?check=" + dynamic,
        "/checks/" + dynamic,
        "/operations",
        "/alerts",
        "/users",
        "/account");
  }

  /**
   * The catalog's own punctuations run statements too, so it takes the least that a request
   * coincided with. Those of one scrape of the metrics are in it.
   */
  private static Cost costOf(Api api, String page) {
    Timings timings = new Timings();
    double statements = Double.MAX_VALUE;
    for (int run = -WARM_UPS; run < RUNS; run++) {
      double before = statementsSoFar(api);
      assertThat((run < 0 ? api.get(page) : timings.time(() -> api.get(page))).status())
          .as(page)
          .isEqualTo(200);
      statements = Math.min(statements, statementsSoFar(api) - before);
    }
    return new Cost(page, timings.millisAt(50), statements);
  }

  private static double statementsSoFar(Api api) {
    return Double.parseDouble(
        STATEMENTS
            .matcher(api.get("/q/metrics").body())
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }
}
