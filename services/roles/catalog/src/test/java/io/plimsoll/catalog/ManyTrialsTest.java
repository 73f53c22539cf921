package io.plimsoll.catalog;

import static io.plimsoll.testing.Driver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.catalog.operations.Trials;
import io.plimsoll.catalog.operations.Vetting;
import io.plimsoll.catalog.templates.Shelf;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyTrialsTest extends CatalogFixture {
  private static final int TABLES = 90;

  @Test
  void trialsAreSentOnlyAsEarlierOnesEnd() {
    CompletableFuture<Vetting.Report> vetting = vetAll();

    List<Dispatch> first = awaitCommands(50);
    assertThat(steps()).isEqualTo(50);
    answer(first.subList(0, 25));
    List<Dispatch> second = awaitCommands(75);
    assertThat(steps()).isEqualTo(75);
    answer(second.subList(25, 75));
    answer(awaitCommands(TABLES).subList(75, TABLES));

    assertThat(vetting.join().readings()).hasSize(TABLES);
    OperationView operation = catalog.operations().get(1);
    assertThat(operation.status()).isEqualTo("success");
    assertThat(operation.done()).isEqualTo(TABLES);
  }

  @Test
  void anAbortSendsNoMore() {
    CompletableFuture<Vetting.Report> vetting = vetAll();
    awaitCommands(50);

    catalog.operations().abort(1);

    assertThat(vetting.join().readings()).isEmpty();
    assertThat(steps()).isEqualTo(50);
  }

  private CompletableFuture<Vetting.Report> vetAll() {
    Vetting vetting =
        new Vetting(
            new Trials(catalog.database(), catalog.operations()),
            Datastores.of(Map.of("warehouse", DatastoreKind.DATABASE)));
    CheckSpec spec =
        new Shelf(List.of())
            .read(
                json(
                    "{'rule': 'compare', 'fields': ['amount'], 'properties': {'metric': 'sum', 'baselines': ['7d'], 'red': 0.5}}"));
    List<Vetting.Candidate> candidates =
        IntStream.range(0, TABLES)
            .mapToObj(
                it ->
                    new Vetting.Candidate(
                        new ContainerName("warehouse", "table_" + it),
                        ContainerSettings.DEFAULT,
                        null,
                        spec))
            .toList();
    return CompletableFuture.supplyAsync(() -> vetting.vet(candidates));
  }

  private List<Dispatch> awaitCommands(int count) {
    await().until(() -> kafka.history().size() >= count);
    return published(TOPICS.commands());
  }

  private long steps() {
    return catalog.operations().steps(1, ALL).total();
  }

  private void answer(List<Dispatch> trials) {
    catalog
        .ingestion()
        .ingest(
            trials.stream()
                .map(
                    it ->
                        record(
                            TOPICS.replies(),
                            new Reply.Ended(
                                it.command().scan(), Reading.of(clock.instant(), List.of()), null)))
                .toList());
  }
}
