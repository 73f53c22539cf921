package io.plimsoll.simulation;

import static io.plimsoll.simulation.MutatedInputs.assertReadOrRefused;
import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.users.Sessions;
import io.plimsoll.catalog.users.SignInLink;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.json.JsonReader;
import io.plimsoll.json.JsonWriter;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.measurer.messages.RunEnd;
import io.plimsoll.notifier.NotifierEvent;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.topics.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Whatever a document or a record holds, its reader gives a value or says why not. */
class DocumentDecodersTest {
  private static final Instant NOW = Instant.parse("2026-03-04T06:00:00Z");
  private static final String LOAD =
      """
      {"datastore": "partner", "container": "orders", "load_id": "run-81", "attempt": 2, "total_rows": 5,
       "occurred_at": "2026-03-04T05:00:00Z", "business_date": "2026-03-03", "rows_written": 3, "backfill": false}
      """;
  private static final String RUN =
      """
      {"eventType": "COMPLETE", "eventTime": "2026-03-04T05:00:00Z", "run": {"runId": "r"}, "job": {"namespace": "n", "name": "j"},
       "inputs": [{"namespace": "postgres://db:5432", "name": "shop.public.raw"}],
       "outputs": [{"namespace": "file", "name": "/lake/orders/day=1", "facets": {
         "symlinks": {"identifiers": [{"namespace": "postgres://db", "name": "shop.public.orders"}]},
         "lifecycleStateChange": {"lifecycleStateChange": "ALTER"}}}]}
      """;
  private static final String FILE =
      """
      containers:
        - name: partner/orders
          volume_tracking: true
          time_zone: Asia/Tokyo
          checks:
            - &usual {name: usual, rule: dynamicThreshold, tags: [a], additional_metadata: {k: 1}}
            - {<<: *usual, name: draft, status: Draft}
            - {name: many, rule: volumetric, properties: {comparison: Absolute Value, min: 100}}
            - {name: due, rule: expectedLoad, properties: {cron: "15 7 * * *", grace: 30m}}
        - {name: "partner/*", exclude: ["*_tmp"], checks: [{template: table-not-empty}]}
      ---
      templates:
        - {name: mine, rule: compare, properties: {metric: row_count, operator: ">"}}
      quiet_periods:
        - {name: off, containers: "partner/*", holidays: US}
        - {name: move, containers: [partner/other], from: 2026-05-01, to: 2026-05-02}
      routes:
        - {name: all, to: on-call, group_wait: 30s}
      """;

  private static final String CHECKS =
      """
      {'rule': 'volumetric', 'properties': {'comparison': 'Percentage Change', 'window_size': 7, 'min': -0.5, 'max': 0.5}}
      {'rule': 'compare', 'fields': ['a'], 'filter': 'a > 1', 'properties': {'metric': 'null_ratio', 'fail': {'max': 0.05}, 'warn': {'max': 0.01}}}
      {'rule': 'compare', 'properties': {'metric': 'row_count', 'baselines': ['1d', 'mean_7d', 'month_start'], 'comparison': 'Percentage Change', 'orange': 0.1, 'red': 0.5}}
      {'template': 'row-count-fixed', 'properties': {'value': 5}, 'tags': ['a'], 'additional_metadata': {'k': 1.5}}
      {'rule': 'dynamicThreshold', 'properties': {'metric': 'row_count', 'sensitivity': 5}}
      {'rule': 'expectedLoad', 'properties': {'cron': '15 7 * * *', 'grace': '30m'}}
      {'rule': 'freshness', 'properties': {'value': '6h'}}
      {'rule': 'timeDistributionSize', 'fields': ['at'], 'properties': {'interval_name': 'Daily', 'min_size': 1, 'max_size': 9}}
      {'rule': 'metric', 'fields': ['a'], 'properties': {'comparison': 'Absolute Value', 'min': 1, 'max': 2}}
      """;

  /** Real records of each topic, from a load's way through the services. */
  private static final Map<Topic<?>, byte[]> RECORDS = new LinkedHashMap<>();

  private static Path folder;
  private static Simulation world;

  private static final List<Topic<?>> DECODED =
      Stream.concat(
              TOPICS.all().stream(),
              Stream.<Topic<?>>of(
                  MeasureResponse.topicOf(TOPICS),
                  RunEnd.topicOf(TOPICS),
                  NotifierEvent.topicOf(TOPICS)))
          .toList();

  @BeforeContainer
  static void start() throws IOException {
    folder = Files.createTempDirectory(Path.of("target"), "decoders");
    world =
        new Simulation(
            folder.toAbsolutePath(), "jdbc:sqlite:" + folder + "/catalog.db", NOW.toString());
    world.eavesdropper =
        record ->
            DECODED.stream()
                .filter(topic -> topic.name().equals(record.topic()) && record.value() != null)
                .forEach(
                    topic ->
                        RECORDS.merge(
                            topic,
                            record.value(),
                            (one, other) -> one.length > other.length ? one : other));
    world.apply(FILE);
    world.load(LOAD);
    world.load("{'datastore': 'lake', 'container': 'missing.csv'}");
    world.operate("{'type': 'sync', 'datastore': 'lake'}");
    world.request(
        () -> world.catalog.deliveries().test(Simulation.json("{'destination': 'on-call'}")));
    RECORDS.put(
        TOPICS.loads(),
        new PlimsollSerializer<LoadCompleted>()
            .serialize(
                TOPICS.loads().name(),
                LoadCompleted.newBuilder()
                    .setDatastore("partner")
                    .setContainer("orders")
                    .setOccurredAt(NOW)
                    .setBusinessDate(LocalDate.EPOCH)
                    .setTotalRows(5L)
                    .build()));
    assertThat(RECORDS).hasSizeGreaterThan(13);
  }

  @AfterContainer
  static void stop() {
    world.close();
  }

  @Property(seed = "1", tries = 3_000)
  void aRecordOfAnyTopicIsReadOrRefused(@ForAll("records") Map.Entry<Topic<?>, byte[]> record) {
    assertReadOrRefused(() -> record.getKey().decode(record.getValue()));
  }

  @Provide
  Arbitrary<Map.Entry<Topic<?>, byte[]>> records() {
    return Arbitraries.of(DECODED)
        .flatMap(
            topic ->
                MutatedInputs.ofBytes(RECORDS.getOrDefault(topic, RECORDS.get(TOPICS.commands())))
                    .map(bytes -> Map.entry(topic, bytes)));
  }

  @Property(seed = "2", tries = 1_500)
  void aLoadEventInJsonOrAvroBecomesACommandOrIsRefused(@ForAll("loads") byte[] event) {
    KnownDatastores datastores = world.catalog.containers().datastores();
    assertReadOrRefused(
        () -> {
          Load load = Load.from(TOPICS.loads().codec().decode(event), datastores, "id", NOW, NOW);
          assertThat(
                  CommandEnvelope.CODEC
                      .decode(CommandEnvelope.CODEC.encode(new CommandEnvelope(load, null)))
                      .command())
              .isEqualTo(load);
        });
  }

  @Provide
  Arbitrary<byte[]> loads() {
    return Arbitraries.oneOf(documents(LOAD), MutatedInputs.ofBytes(RECORDS.get(TOPICS.loads())));
  }

  @Property(seed = "3", tries = 1_500)
  void anOpenLineageEventThatIsAcceptedCanBeReadBackFromItsTopic(@ForAll("runs") byte[] json) {
    assertReadOrRefused(
        () -> {
          LineageEvent event = LineageEvent.CODEC.decode(json);
          assertThatCode(() -> LineageEvent.CODEC.decode(LineageEvent.CODEC.encode(event)))
              .doesNotThrowAnyException();
        });
  }

  @Provide
  Arbitrary<byte[]> runs() {
    return documents(RUN);
  }

  @Property(seed = "4", tries = 500)
  void aFileIsAppliedOrRefused(@ForAll("files") byte[] yaml) {
    ApplyOptions dryRun = new ApplyOptions(true, null, false, null);
    assertReadOrRefused(() -> world.catalog.apply().apply(yaml, dryRun, Caller.ADMIN));
  }

  @Provide
  Arbitrary<byte[]> files() {
    return documents(FILE);
  }

  @Property(seed = "5", tries = 2_000)
  void aCheckThatIsAcceptedReadsBackAsItWas(@ForAll("checks") String json) {
    assertReadOrRefused(
        () -> {
          CheckSpec check = checkOf(json.getBytes(UTF_8));
          check.toCheck(1, Revision.NONE, null);
          assertThatCode(
                  () -> assertThat(checkOf(JsonWriter.bytes(check.toFields()))).isEqualTo(check))
              .doesNotThrowAnyException();
        });
  }

  @Provide
  Arbitrary<String> checks() {
    String[] valid = CHECKS.replace('\'', '"').lines().toArray(String[]::new);
    Stream.of(valid).forEach(it -> checkOf(it.getBytes(UTF_8)));
    return MutatedInputs.ofText(valid);
  }

  @Property(seed = "6", tries = 300)
  void onlyTheRealTokenCookieOrLinkSignsAnyoneIn(@ForAll("secrets") String secret) {
    Sessions sessions = new Sessions(world.catalog.database(), "another-token", world.clock);

    assertThat(world.catalog.tokens().callerOf(secret)).isEmpty();
    assertThat(sessions.callerOf(secret)).isEmpty();
    assertThatThrownBy(() -> sessions.openWithLink(secret))
        .isInstanceOf(InvalidInputException.class);
  }

  @Provide
  Arbitrary<String> secrets() {
    return MutatedInputs.ofText(
        "plimsoll_abc", SignInLink.path("token", NOW).replaceFirst(".*=", ""));
  }

  private static CheckSpec checkOf(byte[] json) {
    return TemplateLibrary.BUILT_IN.read(JsonReader.fields(json));
  }

  private static Arbitrary<byte[]> documents(String valid) {
    Arbitrary<byte[]> words = MutatedInputs.ofText(valid).map(it -> it.getBytes(UTF_8));
    return Arbitraries.oneOf(words, words, words, MutatedInputs.ofBytes(valid.getBytes(UTF_8)));
  }
}
