package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Received;
import io.plimsoll.client.FakeServer.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyCommandTest extends CommandFixture {
  private static final String POST = "POST /api/apply";

  private Path[] files() throws IOException {
    return new Path[] {
      file("a.yaml", "\uFEFFcontainers:\r\n  - name: a/b"),
      file("empty.yaml", "# nothing yet\n"),
      file("b.yaml", "\uFEFF# b\n---\ncontainers: []\n"),
      file("c.yaml", "routes: []\n")
    };
  }

  @Test
  void allFilesGoInOneRequestAsSeparateDocuments() throws IOException {
    server.on(
        POST,
        ok(
            "{`warnings`:[`No route.`],`changes`:[{`action`:`unchanged`,`container`:`a/b`},"
                + "{`action`:`created`,`container`:`a/b`,`check`:`growth`}]}"));

    assertThat(run("apply --dry-run", files())).isZero();

    assertThat(server.received())
        .containsExactly(
            new Received(
                POST,
                "dry_run=true",
                "Bearer secret",
                "application/yaml",
                """
                containers:
                  - name: a/b
                ...
                # b
                ---
                containers: []
                ...
                ---
                routes: []
                """));
    assertThat(out.text())
        .isEqualTo(
            """
            + check growth of a/b
            1 created, 0 updated, 1 unchanged. This was a dry run: nothing was applied.
            """);
    assertThat(err.text()).contains("empty.yaml is empty", "warning: No route.");
  }

  @Test
  void anEmptyFileStopsAPrune(@TempDir Path files) throws IOException {
    Path whole = Files.writeString(files.resolve("whole.yaml"), "containers: []\n");
    Path cut = Files.writeString(files.resolve("cut.yaml"), "");

    assertThat(run("apply --source git --prune", whole, cut)).isEqualTo(2);

    assertThat(err.text()).contains("cut.yaml is empty");
    assertThat(server.received()).isEmpty();
  }

  @Test
  void containersThatChangeAlikeAreOneItemOfTheDiffAndTheBacktestEndsIt() throws IOException {
    String alike =
        Stream.of("a", "b", "c", "d", "e")
            .map(
                "{`action`:`updated`,`container`:`w/%s`,`check`:`size`,`fields`:[{`field`:`properties.min`,`from`:100,`to`:50},{`field`:`tags`,`from`:null,`to`:[`x`,`y`]}]}"
                    ::formatted)
            .collect(joining(","));
    server.on(
        POST,
        ok(
            "{`changes`:["
                + alike
                + ",{`action`:`created`,`container`:`w/f`,`fields`:[{`field`:`count`,`from`:`exact`,`to`:`estimate`}]},"
                + "{`action`:`deleted`,`container`:`*`,`quiet_period`:`closed`}],`backtest`:{`days`:91,`before`:14,`after`:2,`checks`:["
                + "{`container`:`w/a`,`check`:`size`,`before`:3,`after`:2,`judged_days`:90},{`container`:`w/b`,`check`:`size`,`before`:11,`after`:0,`judged_days`:90},"
                + "{`container`:`w/c`,`check`:`size`,`before`:0,`after`:0,`judged_days`:0}]}}"));

    assertThat(run("apply --backtest 13w --source shop --prune", files()[0])).isZero();

    assertThat(server.received().get(0).query()).isEqualTo("source=shop&prune=true&backtest=91d");
    assertThat(out.text())
        .isEqualTo(
            """
            ~ check size of w/a, w/b, w/c and 2 more
                properties.min: 100 -> 50
                tags: (none) -> [x, y]
            + w/f
                count: estimate
            - quiet period closed
            1 created, 5 updated, 0 unchanged, 1 deleted. This was a dry run: nothing was applied.
            Over the last 91 days, 14 alerts would become 2.
              11 -> 0  w/b  size
              3 -> 2   w/a  size
            1 check, such as size of w/c, could not be backtested: there is too little daily history to judge by.
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "--prune, --prune needs --source",
    "--backtest 90, --backtest must be a number of days",
    "--backtest 6h, --backtest must be a number of days"
  })
  void optionsThatCannotWorkAreRefusedBeforeAnythingIsSent(String options, String message)
      throws IOException {
    assertThat(run("apply " + options, files())).isEqualTo(2);

    assertThat(err.text()).contains(message);
    assertThat(server.received()).isEmpty();
  }

  @Test
  void aSilentServerIsAwaitedUntilTheTimeOut() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      variables.put("PLIMSOLL_URL", "http://127.0.0.1:" + silent.getLocalPort());

      assertThat(run("apply --timeout 1s", files())).isEqualTo(2);
    }
    assertThat(err.text()).contains("Timed out after 1s. The server may still");
  }

  @Test
  void aTimeOutLongerThanASocketCanCountIsAccepted() throws IOException {
    server.on(POST, ok("{`changes`:[]}"));

    assertThat(run("apply --timeout 9999h", files())).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1, a.yaml:1",
    "2, a.yaml:2",
    "3, a.yaml:2",
    "4, b.yaml:1",
    "6, b.yaml:3",
    "9, c.yaml:1",
    "10, c.yaml:1"
  })
  void aLineOfTheBodyIsTracedToItsFile(int line, String place) throws IOException {
    server.on(POST, new Reply(422, "{`detail`:`rule is required`,`line`:" + line + "}"));

    assertThat(run("apply", files())).isEqualTo(2);
    assertThat(err.text()).endsWith(place + ": rule is required\n");
  }
}
