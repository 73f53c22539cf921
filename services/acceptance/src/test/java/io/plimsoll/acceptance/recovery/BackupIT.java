package io.plimsoll.acceptance.recovery;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.testing.MockEndpoint;
import io.plimsoll.testing.ServiceRules;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** A move from SQLite and three partitions to PostgreSQL, another prefix and two, step by step. */
@StartsServers
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BackupIT {
  private final MockEndpoint oldWebhook = new MockEndpoint(ServiceRules.webhook(Clock.systemUTC()));
  private final MockEndpoint newWebhook = new MockEndpoint(ServiceRules.webhook(Clock.systemUTC()));
  private TestDatabase postgres;
  private Server original;
  private Server target;
  private Path file;
  private String token;
  private long deletedCheck;

  @BeforeAll
  void backUpWhileLoadsFlow() {
    postgres = TestDatabase.create();
    original = SampleInstallation.start(oldWebhook, 3);
    Program starting =
        SampleInstallation.connect(original.workspace(), newWebhook)
            .with("KAFKA_BOOTSTRAP_SERVERS", original.kafka().broker())
            .with("PLIMSOLL_TOPIC_PREFIX", "moved.")
            .with("PLIMSOLL_PARTITIONS", "2")
            .with("PLIMSOLL_CATALOG_URL", postgres.ownerUrl())
            .startOnFreePorts("serve", "--data-dir", original.workspace().path("moved").toString());
    Api api = original.api();
    SampleInstallation.tell(original, oldWebhook);
    token = api.post("/api/tokens", Json.of("{name: 'ci', user_id: 2}")).ok().text("token");
    ContainerApi busy = api.container("partner", "busy");
    busy.addCheck("{comparison: 'Absolute Value', max: 1}");
    deletedCheck =
        busy.tryCheck("{metric: 'row_count', fail: {min: 1}}", "{rule: 'compare'}")
            .ok()
            .number("id");
    api.patch("/api/quality-checks/" + deletedCheck, "{status: 'Discarded'}").ok();
    api.delete("/api/quality-checks/" + deletedCheck);

    AtomicBoolean flowing = new AtomicBoolean(true);
    AtomicInteger sent = new AtomicInteger();
    CompletableFuture<Void> flow =
        CompletableFuture.runAsync(
            () -> {
              while (flowing.get()) {
                // Every other one opens an anomaly, and the next resolves it.
                int number = sent.incrementAndGet();
                // Now and then one is waited for, or a busy machine would fall ever further behind.
                api.post(
                        number % 10 == 0 ? "/api/loads?wait=90" : "/api/loads",
                        busy.event(Days.at(1, "06:00").plusMillis(number), 1 + number % 2))
                    .ok();
              }
            },
            work -> new Thread(work).start());
    try {
      busy.load(busy.event(Days.at(1, "05:00"), 1));
      file = original.workspace().path("plimsoll.backup");
      assertThat(original.cli().run("backup", file.toString()).expect(0).out())
          .startsWith("Backed up 5 containers");
    } finally {
      flowing.set(false);
    }
    flow.join();
    target = Server.onceReady(original.workspace(), starting);
  }

  @AfterAll
  void stop() throws Exception {
    for (AutoCloseable part : Arrays.asList(target, original, postgres, oldWebhook, newWebhook)) {
      if (part != null) {
        part.close();
      }
    }
  }

  @Test
  @Order(1)
  void theFileIsItsOwnersAloneAndHoldsNoSecret() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(BackupFiles.unpacked(file))
        .contains("daily-growth")
        .doesNotContain(
            token,
            original.token(),
            ServiceRules.WEBHOOK_SECRET,
            MockEndpoint.SECRET_PATH,
            "canary");
  }

  @Test
  @Order(2)
  void aFileThatWouldNotGoInIsRefusedWithItsCauseAndChangesNothing() throws IOException {
    String lines = BackupFiles.unpacked(file);
    byte[] whole = Files.readAllBytes(file);

    assertThat(refusalOf(Arrays.copyOf(whole, whole.length - 4), lines)).contains("cut short");
    assertThat(refusalOf("date,value".getBytes(UTF_8), lines)).contains("not a backup");
    assertThat(refusalOf(lines, "\"format\":1", "\"format\":2")).contains("newer Plimsoll");
    assertThat(refusalOf(lines, "\"release\":\"0.", "\"release\":\"999."))
        .contains("newer Plimsoll", "999.");
    assertThat(refusalOf(lines, "\"datastores\":[", "\"datastores\":[\"warehouse\","))
        .contains("datastore 'warehouse'");
    assertThat(refusalOf(lines, "\"name_key\"", "\"x) VALUES (1); --\""))
        .contains("unknown column");
    assertThat(target.api().items("/api/containers")).isEmpty();
  }

  @Test
  @Order(3)
  void aRestoreThatWasInterruptedCanBeRunAgainButNotOneThatHasEnded() {
    postgres.execute("ALTER TABLE anomalies ADD CONSTRAINT interruption CHECK (FALSE)");
    target.cli().run("restore", file.toString()).refusal();
    assertThat(target.api().items("/api/containers")).isEmpty();
    postgres.execute("ALTER TABLE anomalies DROP CONSTRAINT interruption");
    assertThat(
            target
                .api()
                .post("/api/restore?backup=other", Json.of("{}"))
                .problem(409)
                .text("detail"))
        .contains("another backup");
    postgres.execute("UPDATE restoration SET stage = 'NONE'");
    assertThat(target.cli().run("restore", file.toString()).refusal())
        .as("a new database beside old topics")
        .contains("has state in Kafka");
    postgres.execute("UPDATE restoration SET stage = 'BEGUN'");

    assertThat(
            target
                .cli()
                .run("restore", file.toString(), "-o", "json")
                .expect(0)
                .json()
                .number("containers"))
        .isEqualTo(5);

    assertThat(target.cli().run("restore", file.toString()).refusal())
        .contains("already been restored");
    assertThat(original.cli().run("restore", file.toString()).refusal()).contains("not empty");
  }

  @Test
  @Order(4)
  void definitionsPeopleAndHistoryAreTheSameAndNoIdIsGivenOutTwice() {
    String chart =
        "/api/charts"
            + original
                .api()
                .find("partner", "visits")
                .orElseThrow()
                .route()
                .substring("/api".length())
            + "/volume?report_date="
            + Days.day(30);
    assertThat(
            Stream.concat(
                SampleInstallation.routes(original.api()).stream(),
                Stream.of("/api/export", "/api/quality-checks", chart)))
        .allSatisfy(
            route ->
                assertThat(target.api().get(route))
                    .as(route)
                    .isEqualTo(original.api().get(route))
                    .matches(answer -> answer.status() == 200));
    assertThat(target.api().withToken(token).get("/api/users/me").ok().text("name"))
        .isEqualTo("ada");
    assertThat(
            target
                .api()
                .pushContainer()
                .tryCheck("{comparison: 'Absolute Value', min: 1}", "{}")
                .ok()
                .number("id"))
        .isGreaterThan(deletedCheck);
  }

  @Test
  @Order(5)
  void verdictsHistoryAndAnomaliesOfAContainerThatWasBusyEndAtTheSameLoad() {
    ContainerApi busy = target.api().find("partner", "busy").orElseThrow();
    busy.load(busy.event(Days.at(1, "23:00"), 1));

    List<Json> verdicts = busy.verdicts();
    busy.awaitDay(
        Days.day(1),
        verdicts.stream().mapToLong(it -> it.number("row_count")).sum(),
        verdicts.size());
    assertThat(busy.anomalies()).allMatch(anomaly -> anomaly.text("status").equals("Resolved"));
  }

  @Test
  @Order(6)
  void theNextLoadsAreJudgedAsOnTheOriginalAndPeopleHearOnlyWhatIsNew() {
    ContainerApi orders = target.api().find("partner", "orders").orElseThrow();
    String anomaly = orders.anomalies().get(0).text("id");
    target
        .api()
        .withToken(token)
        .patch("/api/anomalies/" + anomaly, "{comment: 'Moved.'}")
        .expect(200);

    assertThat(SampleInstallation.sequel())
        .allSatisfy(
            load ->
                assertThat(SampleInstallation.judged(target.api(), load))
                    .as("%s", load)
                    .isEqualTo(SampleInstallation.judged(original.api(), load))
                    .satisfies(
                        verdict ->
                            assertThat(verdict.each("results", "outcome"))
                                .isNotEmpty()
                                .doesNotContain("error")));

    orders.awaitDay(Days.day(1), 211, 2);
    orders.awaitDay(Days.day(2), 301, 2);
    assertThat(orders.anomalies())
        .map(it -> it.texts("id", "status", "occurrences"))
        .containsExactly(List.of(anomaly, "Resolved", "2"));
    waitFor("the news that it is resolved").until(() -> !newWebhook.accepted().isEmpty());
    assertThat(
            newWebhook.accepted().stream()
                .flatMap(it -> new Json(it).each("data.notices", "event").stream()))
        .containsExactly("resolved");
  }

  @Test
  @Order(7)
  void postgresqlIsBackedUpToo() {
    assertThat(target.cli().run("backup", "again.backup").expect(0).out())
        .startsWith("Backed up 7 containers");
  }

  private String refusalOf(String lines, String part, String spoiled) throws IOException {
    assertThat(lines).contains(part);
    return refusalOf(BackupFiles.packed(lines.replace(part, spoiled)), lines);
  }

  /** Goes round the command, which would refuse some of these itself, and sends two parts. */
  private String refusalOf(byte[] bytes, String lines) {
    String backup = "?backup=" + Json.parse(lines.lines().findFirst().orElseThrow()).text("id");
    List<byte[]> parts =
        List.of(
            Arrays.copyOf(bytes, bytes.length / 2),
            Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length));
    for (int at = 0; at < parts.size(); at++) {
      target
          .api()
          .send(
              "POST",
              "/api/restore/parts" + backup + "&number=" + (at + 1),
              "text/plain",
              Base64.getEncoder().encodeToString(parts.get(at)))
          .ok();
    }
    List<String> reports =
        target.api().post("/api/restore" + backup, Json.of("{}")).body().lines().toList();
    return Json.parse(reports.get(reports.size() - 1)).text("failure");
  }
}
