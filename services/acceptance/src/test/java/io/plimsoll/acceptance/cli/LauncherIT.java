package io.plimsoll.acceptance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs a copy of the launcher in a checkout of its own, where a stand-in for Maven "builds" the
 * real package.
 */
@StartsServers
class LauncherIT {
  private static final String CHECKOUT = "my checkouts/plim soll/";
  private static final String PACKAGE = "services/app/target/quarkus-app";
  private static final String SOURCE = "services/libraries/core/src/main/java/Rule.java";
  private static final FileTime LONG_AGO = FileTime.from(Instant.EPOCH);

  private final Workspace workspace = Workspace.create();
  private final Path launcher = workspace.path(CHECKOUT + "plimsoll");

  @BeforeEach
  void checkOut() throws IOException {
    for (String file : List.of("pom.xml", "schemas/pom.xml", SOURCE)) {
      workspace.write(CHECKOUT + file, "");
    }
    Files.copy(Repository.LAUNCHER, launcher, StandardCopyOption.COPY_ATTRIBUTES);
    workspace.script(
        "bin/mvn",
        """
        echo build >>"$HOME/builds"
        mkdir -p %1$s && cd %1$s && cp '%2$s/quarkus-run.jar' .
        for part in app lib quarkus; do [ -e $part ] || ln -s '%2$s/'$part .; done
        """
            .formatted(PACKAGE, Repository.ROOT.resolve(PACKAGE)));
  }

  @Test
  void itServesFromAnotherFolderThroughALinkAndPathsWithSpaces() throws IOException {
    Path link =
        Files.createSymbolicLink(
            workspace.path("bin/plimsoll"), Path.of("..", CHECKOUT, "plimsoll"));
    workspace.write("my files/plimsoll.yaml", "plimsoll: {datastores: {lake: {path: the lake}}}");
    workspace.write("my files/the lake/größe 1.csv", Csv.withRows(3));
    Program serve =
        workspace.start(
            link,
            "serve",
            "--port",
            "0",
            "--kafka-port",
            "0",
            "--config",
            "my files/plimsoll.yaml",
            "--data-dir",
            "my data");

    try (Server server = Server.onceReady(workspace, serve)) {
      Exit load = server.cli().start(link, "load", "lake/größe 1.csv", "--wait").awaitExit();

      assertThat(load.expect(2).out()).contains("lake/größe 1.csv", "3 rows");
      assertThat(server.data()).isEqualTo(workspace.path("my data"));
      assertThat(server.kafka().partitionCounts().values()).containsOnly(1);
    }
  }

  @ParameterizedTest(name = "{0} on {1} cores: {2}")
  @CsvSource({
    "serve, 2, false",
    "serve, 4, true",
    "serve --role evaluator, 2, true",
    "serve --role=evaluator, 2, true"
  })
  void onlyAWholeServerOnASmallMachineGoesWithoutTheOptimisingCompiler(
      String arguments, int cores, boolean optimises) {
    workspace.script("bin/nproc", "echo " + cores);
    workspace.script("bin/java", "echo \"$@\"");

    Exit java = workspace.without("JAVA_HOME").start(launcher, arguments.split(" ")).awaitExit();

    assertThat(java.expect(0).out().contains("TieredStopAtLevel")).isNotEqualTo(optimises);
  }

  @ParameterizedTest
  @CsvSource({
    "serve, PLIMSOLL_JAVA_OPTS",
    "serve, _JAVA_OPTIONS",
    "load, JAVA_TOOL_OPTIONS",
    "backtest, JDK_JAVA_OPTIONS"
  })
  void aCollectorThatTheUserNamesReplacesTheLaunchers(String command, String variable) {
    workspace.script("bin/nproc", "echo 2");
    workspace.script("bin/java", "echo \"$@\"");
    Workspace plain = workspace.without("JAVA_HOME");

    Exit usual = plain.start(launcher, command).awaitExit();
    Exit chosen = plain.with(variable, "-XX:+UseG1GC").start(launcher, command).awaitExit();

    assertThat(usual.expect(0).out()).containsPattern("Use(Serial|Parallel)GC");
    assertThat(chosen.expect(0).out()).doesNotContainPattern("Use(Serial|Parallel)GC");
  }

  @Test
  void launchersThatStartTogetherBuildOnce() {
    List<Program> together =
        Stream.generate(() -> workspace.start(launcher, "load", "--help")).limit(3).toList();

    assertThat(together)
        .allSatisfy(it -> assertThat(it.awaitExit().expect(0).out()).startsWith("Usage"));
    assertThat(workspace.path("builds")).hasContent("build");
  }

  @ParameterizedTest(name = "{0}: {1} builds")
  @CsvSource({
    SOURCE + ", 2",
    "services/libraries/core/pom.xml, 2",
    "services/libraries/core/src/test/java/RuleTest.java, 1",
    "services/libraries/core/.left-by-a-test, 1"
  })
  void itBuildsAgainOnlyWhenTheProgramsSourcesChange(String changed, int builds)
      throws IOException {
    buildLongAgo();

    workspace.write(CHECKOUT + changed, "changed");

    help().expect(0);
    assertThat(Files.readAllLines(workspace.path("builds"))).hasSize(builds);
  }

  @Test
  void aDeletedSourceIsAChangeToo() throws IOException {
    buildLongAgo();

    Files.delete(workspace.path(CHECKOUT + SOURCE));

    assertThat(help().expect(0).err()).contains("Building");
  }

  @Test
  void aFailedBuildShowsItsLogAndIsExitCode2() {
    workspace.script("bin/mvn", "echo 'Rule.java does not compile'; exit 1");

    assertThat(help().expect(2).err()).contains("Rule.java does not compile");
    assertThat(workspace.path(CHECKOUT + ".build-lock")).doesNotExist();
  }

  @Test
  void aMissingJdkIsOneLine() {
    Workspace withoutJdk = workspace.with("JAVA_HOME", workspace.path("nowhere").toString());

    assertThat(withoutJdk.start(launcher, "load", "--help").awaitExit().refusal()).contains("JDK");
  }

  private Exit help() {
    return workspace.start(launcher, "load", "--help").awaitExit();
  }

  private void buildLongAgo() throws IOException {
    help().expect(0);
    try (Stream<Path> files = Files.walk(workspace.path(CHECKOUT))) {
      for (Path file : files.filter(it -> !Files.isSymbolicLink(it)).toList()) {
        Files.setLastModifiedTime(file, LONG_AGO);
      }
    }
  }
}
