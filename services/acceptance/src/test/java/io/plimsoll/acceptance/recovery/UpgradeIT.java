package io.plimsoll.acceptance.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.ServiceRules;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** This program, on what each release left behind. */
@StartsServers
@ParameterizedClass(name = "from {0}")
@MethodSource("io.plimsoll.acceptance.recovery.Release#all")
class UpgradeIT {
  /** However old a fixture gets, nothing in it may expire while it is being compared. */
  private static final String CENTURY = "36500";

  /** The sample installation's {@code dynamicThreshold} check. */
  private static final String LEARNED_CHECK = "usual";

  private static MockEndpoint webhook;
  private static Server upgraded;

  private final Release release;
  private final Json behaviour;

  UpgradeIT(Release release) throws IOException {
    this.release = release;
    this.behaviour = Json.parse(Files.readString(release.behaviour()));
  }

  @BeforeParameterizedClassInvocation
  static void open(Release release) {
    webhook = new MockEndpoint(ServiceRules.webhook(Clock.systemUTC()));
    Workspace workspace =
        SampleInstallation.connect(Workspace.create(), webhook)
            .with("PLIMSOLL_VERDICT_DAYS", CENTURY)
            .with("PLIMSOLL_ANOMALY_DAYS", CENTURY);
    workspace
        .start(Path.of("tar"), "-xzf", release.installation().toString())
        .awaitExit()
        .expect(0);
    upgraded = workspace.serve("--data-dir", workspace.path("data").toString());
  }

  @AfterParameterizedClassInvocation
  static void close() {
    Optional.ofNullable(upgraded).ifPresent(Server::close);
    webhook.close();
  }

  @Test
  void itsDataFolderIsWholeAndTheNextLoadsAreJudgedAsItJudgedThem() {
    assertSameAnswers(upgraded);
    assertSameSequel(upgraded.api());
    assertThat(upgraded.api().find("partner", "orders").orElseThrow().anomalies())
        .map(anomaly -> anomaly.texts("status", "occurrences"))
        .containsExactly(List.of("Resolved", "2"));
  }

  @Test
  void itsBackupCanBeRestoredAndNoneOfItsPublicNamesHasGone() throws IOException {
    try (Server fresh =
        Server.onceReady(
            upgraded.workspace(), Release.startBeside(upgraded, "fresh", Optional.empty()))) {
      fresh.cli().run("restore", release.backup().toString()).expect(0);

      assertSameAnswers(fresh);
      assertSameSequel(fresh.api());
      String changelog = Files.readString(Repository.ROOT.resolve("CHANGELOG.md"));
      assertThat(Files.readAllLines(release.names()))
          .filteredOn(Names::isPublic)
          .filteredOn(name -> !changelog.contains(name.replaceFirst(" (.*)", " `$1`")))
          .as("names that have gone, and that the changelog does not mention")
          .isNotEmpty()
          .isSubsetOf(Names.of(fresh, "fresh."));
    }
  }

  @Test
  void itsCatalogInPostgresqlIsWhole() throws IOException {
    try (TestDatabase postgres = TestDatabase.create()) {
      // Its topics were not kept, so it is let go of them.
      postgres.execute(BackupFiles.unpacked(release.dump()), "DELETE FROM public.kafka_layout");
      try (Server catalog =
          Server.onceReady(
              upgraded.workspace(),
              Release.startBeside(
                  upgraded, "dumped", Optional.of(postgres), "--role", "catalog"))) {
        assertSameAnswers(catalog);
      }
    }
  }

  private void assertSameAnswers(Server server) {
    Api api = server.api();
    assertHolds(
        "export",
        server.cli().run("export", "-o", "json").expect(0).json().node(),
        behaviour.at("export").node());
    assertThat(behaviour.at("answers").node().properties())
        .isNotEmpty()
        .allSatisfy(
            then ->
                assertHolds(then.getKey(), api.get(then.getKey()).ok().node(), then.getValue()));
  }

  private void assertSameSequel(Api api) {
    assertThat(behaviour.list("sequel"))
        .isNotEmpty()
        .allSatisfy(
            then ->
                assertHolds(
                    then.text("load.load_id"),
                    Json.parse(SampleInstallation.judged(api, then.at("load")).toString()).node(),
                    withoutLearnedLimits(then.at("verdict").node())));
  }

  /** A later learner may draw other limits from the same history, but must judge alike. */
  private static JsonNode withoutLearnedLimits(JsonNode verdict) {
    JsonNode copy = verdict.deepCopy();
    for (JsonNode result : copy.path("results")) {
      if (result.path("check").asText().equals(LEARNED_CHECK)) {
        ((ObjectNode) result).remove(List.of("baseline", "min", "max"));
      }
    }
    return copy;
  }

  /** A later release may add fields, and nothing else. */
  private static void assertHolds(String path, JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.properties()
          .forEach(
              field ->
                  assertHolds(
                      path + " " + field.getKey(), now.path(field.getKey()), field.getValue()));
    } else if (then.isArray()) {
      assertThat(now.size()).as("the length of %s", path).isEqualTo(then.size());
      IntStream.range(0, then.size())
          .forEach(at -> assertHolds(path + " " + at, now.path(at), then.get(at)));
    } else {
      assertThat((Object) now).as(path).isEqualTo(then);
    }
  }
}
