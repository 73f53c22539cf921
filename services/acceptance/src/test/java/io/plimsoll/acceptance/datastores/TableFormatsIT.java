package io.plimsoll.acceptance.datastores;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.testing.tables.SampleTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

class TableFormatsIT {
  /** Between them they have a checkpoint, deletion vectors and both kinds of delete file. */
  @Test
  void aCommitGetsAVerdictThoughNothingReportsIt() {
    Server server = Shared.server();
    BiConsumer<String, byte[]> lake = SampleTables.into(server.workspace().path("lake"));
    Map<String, Integer> lastButTwo = Map.of("delta/mapped", 6, "iceberg/deletes", 7);
    Map<String, ContainerApi> tables = new HashMap<>();
    lastButTwo.forEach(
        (name, version) -> {
          SampleTables.copyAt(name, version, lake);
          ContainerApi table = server.api().container("lake", name);
          table
              .tryCheck(
                  "{metric: 'sum', operator: '>', value: 0}", "{rule: 'compare', fields: ['id']}")
              .ok();
          tables.put(name, table);
        });
    // These commits are dated in the past, so they are loads only once the log has been looked at.
    String cursors = server.kafka().prefix() + "planner-commit-cursors-changelog";
    waitFor("the first look at both logs")
        .until(() -> server.kafka().readAll(cursors, ByteArrayDeserializer.class).size() >= 2);

    lastButTwo.forEach((name, version) -> SampleTables.commit(name, version, version + 2, lake));

    tables.forEach(
        (name, table) -> {
          List<SampleTables.Step> steps = SampleTables.stepsOf(name);
          waitFor("the verdict on " + name).until(() -> !table.verdicts().isEmpty());
          assertThat(table.verdicts())
              .map(it -> List.of(it.text("trigger"), it.list("results").get(0).text("observed")))
              .containsExactly(List.of("load", "" + steps.get(steps.size() - 1).sumOfIds()));
        });
  }
}
