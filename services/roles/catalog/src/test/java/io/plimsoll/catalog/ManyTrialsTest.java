package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.catalog.operations.CheckValidation;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.catalog.operations.ValidationRunner;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.CommandReply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyTrialsTest extends CatalogFixture {
  private static final int TABLES = 90;

  @Test
  void trialsAreSentOnlyAsEarlierOnesEnd() {
    CompletableFuture<CheckValidation.Report> validation = vetAll();

    List<CommandEnvelope> first = awaitCommands(50);
    assertThat(steps()).isEqualTo(50);
    answer(first.subList(0, 25));
    List<CommandEnvelope> second = awaitCommands(75);
    assertThat(steps()).isEqualTo(75);
    answer(second.subList(25, 75));
    answer(awaitCommands(TABLES).subList(75, TABLES));

    assertThat(validation.join().readings()).hasSize(TABLES);
    OperationView operation = catalog.operations().get(1);
    assertThat(operation.status()).isEqualTo("success");
    assertThat(operation.done()).isEqualTo(TABLES);
  }

  @Test
  void anAbortSendsNoMore() {
    CompletableFuture<CheckValidation.Report> validation = vetAll();
    awaitCommands(50);

    catalog.operations().abort(1);

    assertThat(validation.join().readings()).isEmpty();
    assertThat(steps()).isEqualTo(50);
  }

  private CompletableFuture<CheckValidation.Report> vetAll() {
    CheckValidation validation =
        new CheckValidation(
            new ValidationRunner(catalog.database(), catalog.operations()),
            KnownDatastores.of(Map.of("warehouse", DatastoreKind.DATABASE)));
    CheckSpec spec =
        TemplateLibrary.BUILT_IN.read(
            json(
                "{'rule': 'compare', 'fields': ['amount'], 'properties': {'metric': 'sum', 'baselines': ['7d'], 'red': 0.5}}"));
    List<CheckValidation.Candidate> candidates =
        IntStream.range(0, TABLES)
            .mapToObj(
                it ->
                    new CheckValidation.Candidate(
                        new ContainerName("warehouse", "table_" + it),
                        ContainerSettings.DEFAULT,
                        null,
                        spec))
            .toList();
    return CompletableFuture.supplyAsync(() -> validation.validateAll(candidates));
  }

  private List<CommandEnvelope> awaitCommands(int count) {
    await().until(() -> kafka.history().size() >= count);
    return published(TOPICS.commands());
  }

  private long steps() {
    return catalog.operations().steps(1, ALL).total();
  }

  private void answer(List<CommandEnvelope> trials) {
    catalog
        .ingestion()
        .ingest(
            trials.stream()
                .map(
                    it ->
                        record(
                            TOPICS.replies(),
                            new CommandReply.Ended(
                                it.command().scan(), Reading.of(clock.instant(), List.of()), null)))
                .toList());
  }
}
