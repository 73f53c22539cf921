package io.plimsoll.acceptance.cli;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FirstMinuteIT {
  @Test
  void checksFromTryAssertOnTheFirstLoadAfterABackfill() {
    Server server = Shared.server();
    Workspace cli = server.cli();
    // The names of the file and of its time column must be quoted in YAML and in SQL.
    String name = "#a: \"b\" 'c' %s" + Api.uniqueName() + ".csv";
    LocalDate today = LocalDate.now(UTC);
    String rows =
        IntStream.rangeClosed(1, 40)
            .filter(ago -> ago != 9)
            .mapToObj(ago -> ("1," + today.minusDays(ago) + "\n").repeat(50))
            .collect(joining("", "id,\"no: \"\"at\"\" #\"\n", ""));
    // The shared lake holds other tests' files, so a copy is tried.
    cli.write("tried/" + name, rows);
    cli.write("lake/" + name, rows);

    Exit tried = cli.run("try", "tried", "--write", "tried.yaml").expect(0);
    assertThat(tried.out()).contains(today.minusDays(9).toString(), "No rows came");
    assertThat(tried.err()).startsWith("\nWrote tried.yaml").endsWith("backfill lake\n");
    assertThat(cli.run("apply", "tried.yaml").expect(0).err()).isEmpty();
    assertThat(cli.run("backfill", "lake/" + name).expect(0).out())
        .contains("days, " + today.minusDays(40));

    cli.write("lake/" + name, rows + ("1," + today + "\n").repeat(500));
    assertThat(cli.run("load", "lake/" + name, "--wait").out())
        .containsPattern("failed +usual-volume");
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
