package io.plimsoll.acceptance.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Runs the README's own files and commands. Only the database's address and account are changed.
 */
@StartsServers
class QuickStartIT {
  private static final String OWN_DATA = "Write your own checks";

  private TestDatabase shop;
  private Workspace workspace;

  @BeforeEach
  void createShop() {
    shop = TestDatabase.create();
    shop.execute(
        """
        CREATE TABLE orders AS SELECT 'a@example.org' AS email, current_date - ago AS created_at
        FROM generate_series(1, 40) ago, generate_series(1, 50) WHERE ago <> 9
        """);
    workspace =
        Workspace.create()
            .with("WAREHOUSE_PASSWORD", shop.readerPassword())
            .with("PLIMSOLL_TRY_PASSWORD", shop.readerPassword());
  }

  @AfterEach
  void dropShop() {
    if (shop != null) {
      shop.close();
    }
  }

  @Test
  void tryFindsTheDayOnWhichNoRowsCame() {
    assertThat(run(workspace, Readme.line("try")).expect(0).out())
        .contains("public.orders", "got 0 rows for");
  }

  @Test
  void watchFindsItToo() {
    try (Program watch =
        Readme.start(workspace, Repository.LAUNCHER, onTheShop(Readme.line("watch")))) {
      watch.awaitOutput("Console: http");
      assertThat(watch.out())
          .contains("public.orders got 0 rows for", "Found 1 likely incident in 1 table");
    }
  }

  @Test
  void itsChecksPassAGoodLoadAndBlockAnEmptyTable() {
    List<String> files = Readme.blocksUnder(OWN_DATA, "yaml");
    workspace.write("plimsoll.yaml", onTheShop(files.get(0)));
    workspace.write("checks.yaml", files.get(1));
    List<String> lines =
        Readme.blocksUnder(OWN_DATA, "sh").stream()
            .flatMap(String::lines)
            .filter(it -> !it.isBlank())
            .toList();

    try (Server server =
        Server.onceReady(workspace, Readme.start(workspace, Repository.LAUNCHER, lines.get(0)))) {
      Workspace terminal = server.workspace().without("PLIMSOLL_URL");
      String printed =
          lines.stream()
              .skip(1)
              .map(line -> run(terminal, line).expect(0).out())
              .collect(joining());
      assertThat(printed)
          .contains("1,950 rows")
          .containsPattern("passed +table-not-empty")
          .containsPattern("passed +email-no-nulls")
          .containsPattern("passed +auto");

      shop.execute("TRUNCATE orders");
      String load = lines.stream().filter(it -> it.contains(" load ")).findFirst().orElseThrow();
      assertThat(run(terminal, load).expect(1).out()).contains("BLOCKED");
    }
  }

  private Exit run(Workspace terminal, String line) {
    return Readme.start(terminal, Repository.LAUNCHER, onTheShop(line)).awaitExit();
  }

  private String onTheShop(String text) {
    return text.replaceAll("jdbc:postgresql://[^?'\\s]+", shop.url())
        .replaceAll("\\bmonitor\\b", shop.readerName());
  }
}
