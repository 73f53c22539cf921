package io.plimsoll.acceptance.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.ServiceRules;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Makes this version's {@link Release}. It runs only when it is asked for by name. */
class ReleaseFixture {
  /**
   * Logs, locks and settings that are written anew at each start, and name this machine's paths.
   */
  private static final List<String> LEFT_OUT =
      List.of("LOG*", "OPTIONS-*", "LOCK", ".lock", "lock", "admin-token", "spill");

  @Test
  void make() throws IOException {
    assertThat(System.getenv("PLIMSOLL_TEST_POSTGRES_URL"))
        .as("PLIMSOLL_TEST_POSTGRES_URL")
        .isNotNull();
    String version =
        Workspace.create()
            .run("--version")
            .expect(0)
            .out()
            .replaceFirst("(?s)\\D*([\\d.]+).*", "$1");
    Release release = Release.named(version);
    Files.createDirectories(release.folder());
    try (MockEndpoint webhook = new MockEndpoint(ServiceRules.webhook(Clock.systemUTC()))) {
      Workspace workspace;
      Json behaviour;
      try (Server server = SampleInstallation.start(webhook, 2)) {
        workspace = server.workspace();
        SampleInstallation.tell(server, webhook);
        behaviour = answers(server);
        server.cli().run("backup", "plimsoll.backup").expect(0);
        Files.write(release.backup(), Files.readAllBytes(workspace.path("plimsoll.backup")));
        server.program().stop();
      }
      pack(workspace, release);
      try (Server server = workspace.serve("--data-dir", workspace.path("data").toString())) {
        List<Object> sequel =
            SampleInstallation.sequel().stream()
                .<Object>map(
                    load ->
                        Json.of("{}")
                            .with("load", load)
                            .with("verdict", SampleInstallation.judged(server.api(), load))
                            .node())
                .toList();
        Files.writeString(
            release.behaviour(), behaviour.with("sequel", sequel).node().toPrettyString() + "\n");
        dumpAndName(server, release);
      }
    }
  }

  private static Json answers(Server server) {
    Json answers = Json.of("{}");
    for (String route : SampleInstallation.routes(server.api())) {
      answers = answers.with(route, server.api().get(route).ok());
    }
    return Json.of("{}")
        .with("answers", answers)
        .with("export", server.cli().run("export", "-o", "json").expect(0).json());
  }

  private static void pack(Workspace workspace, Release release) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-czf",
                release.installation().toString(),
                "--owner=0",
                "--group=0",
                "--numeric-owner",
                "--sort=name"));
    LEFT_OUT.forEach(name -> arguments.add("--exclude=" + name));
    arguments.addAll(List.of("plimsoll.yaml", "lake", "data"));
    workspace.start(Path.of("tar"), arguments.toArray(String[]::new)).awaitExit().expect(0);
  }

  private static void dumpAndName(Server first, Release release) throws IOException {
    try (TestDatabase postgres = TestDatabase.create();
        Server server =
            Server.onceReady(
                first.workspace(), Release.startBeside(first, "second", Optional.of(postgres)))) {
      server.cli().run("restore", release.backup().toString()).expect(0);
      Files.write(release.names(), Names.of(server, "second."));
      server.program().stop();
      String sql =
          first
              .workspace()
              .start(
                  Path.of("pg_dump"),
                  "--inserts",
                  "--no-owner",
                  "--no-privileges",
                  "--exclude-table-data=outbox",
                  postgres.ownerUrl().substring("jdbc:".length()))
              .awaitExit()
              .expect(0)
              .out();
      // Only psql knows the lines that start with a backslash, and only some versions each SET.
      Files.write(
          release.dump(), BackupFiles.packed(sql.replaceAll("(?m)^(\\\\|--|SET ).*\\n", "")));
    }
  }
}
