package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Received;
import io.plimsoll.client.FakeServer.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyTest extends CommandFixture {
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
            unchanged  a/b
            created    a/b  growth
            1 created, 0 updated, 1 unchanged. This was a dry run: nothing was applied.
            """);
    assertThat(err.text()).contains("empty.yaml is empty", "warning: No route.");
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
