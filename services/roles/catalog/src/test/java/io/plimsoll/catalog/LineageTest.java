package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.catalog.lineage.LineageEvents;
import io.plimsoll.catalog.lineage.LineageRows;
import io.plimsoll.catalog.lineage.UnmappedOutput;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.json.JsonReader;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.Dataset;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.messages.UnmappedRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class LineageTest extends CatalogFixture {
  private static final String JOB = "'job': {'namespace': 'airflow', 'name': 'load'}";

  @Test
  void aWalkFindsEachRelativeOnceThroughCyclesAndUnseenDatastoresUntilItsJobChangesOrStops() {
    edges("partner/orders", "load", "hidden/staged", "partner/rates");
    edges("hidden/staged", "stage", "partner/raw", "partner/rates");
    edges("partner/raw", "repair", "partner/orders");

    assertThat(upstream()).containsExactly("1 rates", "2 raw");
    edges("partner/orders", "load", "partner/raw");
    assertThat(upstream()).containsExactly("1 raw");
    clock.advance(Duration.ofDays(92));
    catalog.ingestion().expireEntries();
    assertThat(upstream()).isEmpty();
  }

  @Test
  void aRenameMovesBothEndsAndReplacesTheSameJobsEdges() {
    edges("partner/orders", "load", "partner/old");
    edges("partner/ORDERS", "load", "partner/RAW", "partner/orders");

    catalog
        .database()
        .transaction(
            handle -> {
              LineageRows rows = new LineageRows(handle);
              rows.rename(new ContainerName("partner", "ORDERS"), ORDERS);
              rows.rename(new ContainerName("partner", "RAW"), new ContainerName("partner", "raw"));
              return rows;
            });

    assertThat(upstream()).containsExactly("1 raw");
  }

  @Test
  void edgesWhoseNamesMeanOtherContainersAreCorrectedForTheNotifierOnce() {
    ContainerName meant = new ContainerName("warehouse", "orders");
    ContainerName written = new ContainerName("warehouse", "public.orders");
    catalog.database().transaction(handle -> catalog.containers().discover(handle, meant));
    edges("warehouse/public.orders", "load", "partner/raw");
    edges("partner/orders", "copy", "warehouse/public.orders");
    assertThat(corrections()).isEmpty();

    NameLookup lookup =
        new NameLookup(
            "warehouse",
            List.of("public.orders", "orders"),
            Map.of("public.orders", "public.orders", "orders", "public.orders"),
            false);
    catalog.ingestion().ingest(List.of(record(TOPICS.nameLookups(), lookup)));
    edges("warehouse/public.orders", "later", "partner/raw");
    List<LineageEdges> corrections = corrections();
    catalog
        .ingestion()
        .ingest(corrections.stream().map(it -> record(TOPICS.lineageEdges(), it)).toList());

    List<ContainerName> raw = List.of(new ContainerName("partner", "raw"));
    assertThat(corrections())
        .containsExactlyInAnyOrder(
            new LineageEdges(meant, "load", raw, clock.instant(), written),
            new LineageEdges(ORDERS, "copy", List.of(meant), clock.instant(), ORDERS),
            new LineageEdges(meant, "later", raw, clock.instant(), written));
    assertThat(
            Stream.of(meant, written)
                .map(it -> new LineageEdges(meant, "load", raw, clock.instant(), it))
                .map(it -> Keys.partition(TOPICS.lineageEdges().keyOf(it), 1_000)))
        .as("the corrections of one job stay in order")
        .containsOnly(Keys.partition("load", 1_000));
  }

  @Test
  void anUnmappedRunCountsOnceHoweverOftenItIsDeliveredAndIsShownForAWeek() {
    List<Dataset> stock = List.of(new Dataset("oracle://erp", "stock"));
    Instant now = clock.instant();
    List<ConsumerRecord<byte[], byte[]>> runs =
        Stream.of(
                new UnmappedRun("load", "run-1", stock, now),
                new UnmappedRun("load", "run-2", stock, now.plusSeconds(1)),
                new UnmappedRun("mail", "run-3", List.of(), now.plusSeconds(2)))
            .map(run -> record(TOPICS.unmappedRuns(), run))
            .toList();

    catalog.ingestion().ingest(runs);
    catalog.ingestion().ingest(runs);

    assertThat(catalog.lineage().unmapped(ALL).items())
        .extracting(UnmappedOutput::name, UnmappedOutput::job, UnmappedOutput::events)
        .containsExactly(tuple("stock", "load", 2L));
    clock.advance(Duration.ofDays(8));
    catalog.ingestion().expireEntries();
    assertThat(catalog.lineage().unmapped(ALL).items()).isEmpty();
  }

  @Test
  void aBatchSendsWhatIsOfUseWithoutItsFacetsAndNamesWhatItRefuses() {
    String complete =
        "{'eventType': 'COMPLETE', %s, 'plimsoll_datastores': ['other'], 'run': {'runId': 'run-1', 'facets': {'plan': '%s'}}, 'outputs': [{'namespace': 'file', 'name': '/a', 'facets': {'symlinks': {'identifiers': [{'namespace': 'hive', 'name': 'a'}]}}}]}"
            .formatted(JOB, "x".repeat(2_000_000));
    String batch = "[{'eventType': 'START', %s}, {}, null, %s]".formatted(JOB, complete);

    LineageEvents.Receipt receipt =
        catalog
            .lineageEvents()
            .submitAll(
                JsonReader.foreign(batch.replace('\'', '"').getBytes(UTF_8)), List.of("partner"))
            .await()
            .indefinitely();

    assertThat(receipt.summary()).isEqualTo(new LineageEvents.Summary(4, 2, 2));
    assertThat(receipt.failedEvents()).map(LineageEvents.Refusal::index).containsExactly(1, 2);
    assertThat(published(TOPICS.openLineage()))
        .containsExactly(
            new LineageEvent(
                "airflow",
                "load",
                new LineageEvent.Ending("run-1", false),
                null,
                List.of(),
                List.of(new Dataset("file", "/a", List.of(new Dataset("hive", "a")))),
                List.of(),
                List.of("partner")));
  }

  @Override
  KnownDatastores datastores() {
    return KnownDatastores.of(
        Map.of("partner", DatastoreKind.PUSH, "warehouse", DatastoreKind.DATABASE));
  }

  private List<LineageEdges> corrections() {
    catalog.outbox().flush();
    return published(TOPICS.lineageEdges());
  }

  private void edges(String output, String job, String... inputs) {
    LineageEdges edges =
        new LineageEdges(
            ContainerName.parse("", output),
            job,
            Stream.of(inputs).map(it -> ContainerName.parse("", it)).toList(),
            clock.instant());
    catalog.ingestion().ingest(List.of(record(TOPICS.lineageEdges(), edges)));
  }

  private List<String> upstream() {
    return catalog.lineage().of(ORDERS, "partner"::equals).upstream().stream()
        .map(it -> it.distance() + " " + it.container())
        .toList();
  }
}
