package io.plimsoll.acceptance.cli;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@StartsServers
class FirstMinuteIT {
  @Test
  void checksFromTryAssertOnTheFirstLoadAfterABackfill() {
    // The pattern covers a whole datastore, so the server is not the shared one.
    try (Server server = Shared.laptop().serve()) {
      tryApplyAndLoad(server.cli());
    }
  }

  private static void tryApplyAndLoad(Workspace cli) {
    // The names of the file and of its time column must be quoted in YAML and in SQL.
    String name = "#a: \"b\" 'c' %s" + Api.uniqueName() + ".csv";
    LocalDate today = LocalDate.now(UTC);
    String rows =
        IntStream.rangeClosed(1, 40)
            .filter(ago -> ago != 9)
            .mapToObj(ago -> ("1," + today.minusDays(ago) + "\n").repeat(50))
            .collect(joining("", "id,\"no: \"\"at\"\" #\"\n", ""));
    cli.write("lake/" + name, rows);

    Exit tried = cli.run("try", "lake", "--write", "tried.yaml").expect(0);
    assertThat(tried.out()).contains(today.minusDays(9).toString(), "got 0 rows");
    assertThat(tried.err()).contains("\nWrote tried.yaml").endsWith("backfill lake\n");
    assertThat(cli.run("apply", "tried.yaml").expect(0).err()).isEmpty();
    assertThat(cli.run("backfill", "lake/" + name).expect(0).out())
        .contains("days, " + today.minusDays(40));

    cli.write("lake/" + name, rows + ("1," + today + "\n").repeat(500));
    assertThat(cli.run("load", "lake/" + name, "--wait").out()).containsPattern("failed +auto");
    assertThat(
            cli.run(
                    "backtest",
                    "lake/" + name,
                    "--stored",
                    "--check",
                    "tried.yaml",
                    "--output",
                    "csv")
                .expect(0)
                .out())
        .contains(today.minusDays(9) + ",failed", today.minusDays(2) + ",passed");
  }
}
