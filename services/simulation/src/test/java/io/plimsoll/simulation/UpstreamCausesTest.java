package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.commands.ScanRequest;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.messages.LineageEdges;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure has the containers upstream of it scanned, and is put under its cause. */
@ParameterizedClass(name = "on PostgreSQL: {0}")
@ValueSource(booleans = {false, true})
class UpstreamCausesTest extends SimulationFixture {
  private static final String NOT_EMPTY = "{template: table-not-empty}";

  private final List<String> scanned = new ArrayList<>();
  private final List<ConsumerRecord<byte[], byte[]>> anomalyEvents = new ArrayList<>();

  private final boolean onPostgres;

  UpstreamCausesTest(boolean onPostgres) {
    this.onPostgres = onPostgres;
  }

  @Override
  boolean onPostgres() {
    return onPostgres;
  }

  @BeforeEach
  void listen() {
    world.eavesdropper =
        record -> {
          if (record.topic().equals(TOPICS.commands().name())) {
            Scan scan = TOPICS.commands().decode(record.value()).command().scan();
            if (ScanRequest.isUpstream(scan.identity())) {
              scanned.add(scan.container().name());
            }
          } else if (record.topic().equals(TOPICS.anomalies().name())) {
            anomalyEvents.add(
                new ConsumerRecord<>(
                    record.topic(), 0, 0, record.key().getBytes(UTF_8), record.value()));
          }
        };
  }

  @Test
  void aCascadeScansEachSourceOnceAndIsOneIncidentUnderTheFurthestThatIsWrong() {
    watch(NOT_EMPTY, "source", "raw", "staged", "orders", "refunds", "other");
    feeds("raw", "source");
    feeds("staged", "raw", "unwatched");
    feeds("orders", "staged", "raw");
    feeds("refunds", "staged");
    List.of("raw.csv", "staged.csv").forEach(it -> writeRows(it, 0));

    List.of("orders", "refunds", "other").forEach(this::loadEmpty);

    assertThat(scanned).containsExactlyInAnyOrder("source.csv", "raw.csv", "staged.csv");
    assertThat(causes(datastore -> true))
        .containsExactlyInAnyOrder(
            "orders.csv < raw.csv 1", "refunds.csv < raw.csv 2", "staged.csv < raw.csv 1");
    assertThat(incidents())
        .containsExactly("[other.csv] []", "[raw.csv] [orders.csv, refunds.csv, staged.csv]");

    pass(Duration.ofMinutes(10));
    world.catalog.ingestion().ingest(List.copyOf(anomalyEvents));
    loadEmpty("orders");
    assertThat(scanned).as("after a replay and a recurrence").hasSize(3);

    load("orders", 5);
    loadEmpty("orders");
    assertThat(scanned).as("after a new failure").hasSize(6);
  }

  @Test
  void aCycleIsOneIncidentAndAContainerThatWasReadSinceIsNotScanned() {
    watch(NOT_EMPTY, "a", "b", "read");
    feeds("a", "b", "read");
    feeds("b", "a");
    List.of("a.csv", "b.csv").forEach(it -> writeRows(it, 0));
    load("read", 5);

    world.load("{'datastore': 'lake', 'container': 'a.csv', 'load_id': 'one'}");

    assertThat(scanned).containsExactly("b.csv");
    assertThat(incidents()).containsExactly("[a.csv] [b.csv]");
  }

  @Test
  void aLoadThatIsNotDueRaisesNoAlarmAndTheEarlyCountStaysOutOfItsDay() {
    watch(NOT_EMPTY, "orders");
    watch(
        """
        {rule: auto}, {template: table-not-empty},
        {rule: freshness, properties: {value: 60000}},
        {name: grows, rule: volumetric, properties: {comparison: Absolute Change, window_size: 1, min: 1}},
        {name: today, rule: compare, filter: "id = 2", properties: {metric: row_count, operator: ">", value: 0}}
        """
            .replace('\n', ' '),
        "raw");
    feeds("orders", "raw");
    world.advanceTo(at(1, "00:10"));

    loadEmpty("orders");

    assertThat(scanned).containsExactly("raw.csv");
    assertThat(anomalies()).map(AnomalyView::container).containsExactly("orders.csv");
    assertThat(
            world
                .catalog
                .loads()
                .distinctOfContainer(container("raw.csv").id(), ALL)
                .items()
                .get(0)
                .results())
        .map(VerdictView.ResultView::check)
        .containsExactlyInAnyOrder("auto", "table-not-empty");
    load("raw", 9);
    assertThat(days("raw.csv", Series.ROW_COUNT))
        .map(SummaryRows.DayView::count)
        .containsExactly(1L);
  }

  @Test
  void autoPassesASourceBeforeItsLoadIsDueAndFailsOneThatLostRows() {
    watch(NOT_EMPTY, "orders", "refunds");
    world.advanceTo(at(41, "04:00"));
    writeDays(40);
    world.apply("containers: [{name: lake/raw.csv, checks: [{rule: auto}]}]");
    world.operate("{'type': 'scan', 'datastore': 'lake', 'container': 'raw.csv'}");
    feeds("orders", "raw");
    feeds("refunds", "raw");

    world.advanceTo(at(42, "00:10"));
    loadEmpty("orders");
    assertThat(scanned).containsExactly("raw.csv");
    assertThat(causes(datastore -> true)).isEmpty();

    pass(Duration.ofMinutes(6));
    writeDays(20);
    loadEmpty("refunds");
    assertThat(causes(datastore -> true))
        .containsExactlyInAnyOrder("orders.csv < raw.csv 1", "refunds.csv < raw.csv 1");
  }

  private void writeDays(int days) {
    write(
        "raw.csv",
        IntStream.rangeClosed(1, days)
            .mapToObj(day -> ("1," + at(day, "20:00") + "\n").repeat(100 + day % 3))
            .collect(joining("", "id,created_at\n", "")));
  }

  @Test
  void aPushedSourceIsNotScannedAndIsTheCauseOnlyForThoseWhoMaySeeIt() {
    watch(NOT_EMPTY, "orders");
    world.apply("containers: [{name: partner/feed, checks: [%s]}]".formatted(NOT_EMPTY));
    edges("orders", List.of(new ContainerName("partner", "feed")));
    world.load("{'datastore': 'partner', 'container': 'feed', 'load_id': 'one', 'total_rows': 0}");

    loadEmpty("orders");

    assertThat(scanned).isEmpty();
    assertThat(causes(datastore -> true)).containsExactly("orders.csv < feed 1");
    assertThat(causes("lake"::equals)).isEmpty();
  }

  @Test
  void nothingIsScannedForAQuietContainerNorIsOneScanned() {
    watch(NOT_EMPTY, "raw", "quiet", "orders");
    world.apply("quiet_periods: [{name: move, containers: [lake/quiet.csv], from: 2026-01-05}]");
    feeds("quiet", "raw");
    feeds("orders", "quiet");

    loadEmpty("quiet");
    assertThat(scanned).isEmpty();
    loadEmpty("orders");
    assertThat(scanned).containsExactly("raw.csv");
  }

  @Test
  void theScansEndTenStepsUpstream() {
    watch(NOT_EMPTY, "t0", "t10", "t11");
    IntStream.range(0, 11).forEach(step -> feeds("t" + step, "t" + (step + 1)));
    writeRows("t10.csv", 0);

    loadEmpty("t0");

    assertThat(scanned).containsExactly("t10.csv");
  }

  private void watch(String checks, String... names) {
    Stream.of(names).forEach(it -> writeRows(it + ".csv", 5));
    world.apply(
        Stream.of(names)
            .map(it -> "{name: lake/%s.csv, checks: [%s]}".formatted(it, checks))
            .collect(joining(", ", "containers: [", "]")));
  }

  private void feeds(String output, String... inputs) {
    edges(output, Stream.of(inputs).map(it -> new ContainerName("lake", it + ".csv")).toList());
  }

  private void edges(String output, List<ContainerName> inputs) {
    LineageEdges edges =
        new LineageEdges(
            new ContainerName("lake", output + ".csv"), output, inputs, world.clock.instant());
    world
        .catalog
        .ingestion()
        .ingest(
            List.of(
                new ConsumerRecord<>(
                    TOPICS.lineageEdges().name(),
                    0,
                    0,
                    new byte[0],
                    TOPICS.lineageEdges().encode(edges))));
  }

  private void pass(Duration time) {
    world.advanceTo(world.clock.instant().plus(time));
  }

  private void loadEmpty(String name) {
    load(name, 0);
  }

  private void load(String name, int rows) {
    pass(Duration.ofSeconds(10));
    writeRows(name + ".csv", rows);
    world.load(
        "{'datastore': 'lake', 'container': '%s.csv', 'load_id': '%s'}"
            .formatted(name, world.clock.instant()));
  }

  private List<String> causes(Predicate<String> visible) {
    return world.catalog.lineage().withCauses(Page.of(anomalies(), ALL), visible).items().stream()
        .filter(it -> it.upstreamCause() != null)
        .map(
            it ->
                "%s < %s %d"
                    .formatted(
                        it.anomaly().container(),
                        it.upstreamCause().container(),
                        it.upstreamCause().distance()))
        .toList();
  }

  private List<String> incidents() {
    return world.catalog.lineage().incidents(anomalies(), datastore -> true).stream()
        .map(it -> containersOf(it.anomalies()) + " " + containersOf(it.affected()))
        .toList();
  }

  private static List<String> containersOf(List<AnomalyView> anomalies) {
    return anomalies.stream().map(AnomalyView::container).sorted().toList();
  }
}
