package io.plimsoll.measurer.planner;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ExpectedLoads;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.rules.ExpectedLoadRule;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.backups.StateReply;
import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.backups.StateRequest.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerBackupPolicyTest extends PlannerFixture {
  @Test
  void aSnapshotHoldsNothingThatCameAfterItWasOpened() {
    send(load(PUSHED, "before", 1L));
    List<StateEntry> before = backUp();

    ask(Step.OPEN, List.of());
    clock.advance(Duration.ofHours(1));
    send(load(PUSHED, "after", 1L));
    send(load(new ContainerName("partner", "visits"), "after", 1L));

    assertThat(ask(Step.READ, List.of()).entries())
        .isNotEmpty()
        .isEqualTo(before)
        .isNotEqualTo(backUp());
  }

  @Test
  void schedulesAndExpectedLoadsFireAgainAfterARestore(@TempDir Path fresh) {
    Monitor monitor =
        monitor(
            PUSHED,
            Map.of("schedule", "0 8 * * *"),
            new ExpectedLoadRule(new ExpectedLoads("0 7 * * *", Duration.ofMinutes(30))));
    driver.send(TOPICS.monitors(), monitor);
    List<StateEntry> backup = backUp();
    stop();
    start(fresh);

    ask(Step.WRITE, backup);
    driver.send(TOPICS.monitors(), monitor);
    driver.advance(Duration.ofHours(3));

    assertThat(measurements())
        .map(it -> it.scan().trigger())
        .containsExactlyInAnyOrder(Trigger.DEADLINE, Trigger.SCHEDULE);
  }

  @Test
  void aRestoreThatIsReadAgainUndoesNothing() {
    send(load(PUSHED, "old", 1L));
    List<StateEntry> old = backUp();
    clock.advance(Duration.ofHours(1));
    send(load(PUSHED, "new", 1L));
    List<StateEntry> current = backUp();
    StateEntry gone =
        new StateEntry(old.get(0).store(), "partner/gone", "partner/gone", old.get(0).value());

    ask(Step.WRITE, old);
    driver.send(
        TOPICS.stateRequests(),
        new StateRequest(
            "late",
            "planner",
            "0",
            Step.WRITE,
            "one",
            List.of(gone),
            clock.instant().minusSeconds(1)));

    assertThat(backUp()).isEqualTo(current);
  }

  @Test
  void aSnapshotThatIsGoneAndAnEntryThatCannotBeReadAreReported() {
    ask(Step.OPEN, List.of());
    for (int turn = 0; turn < 11; turn++) {
      driver.advance(Duration.ofMinutes(2));
    }

    assertThat(ask(Step.READ, List.of()).problem()).contains("restarted");
    assertThat(
            ask(Step.WRITE, List.of(new StateEntry("watches", "a/b", "a/b", new byte[] {1})))
                .problem())
        .contains("is not a");
    assertThat(
            ask(Step.WRITE, List.of(new StateEntry("lanes", "a/b", "a/b", new byte[] {1})))
                .problem())
        .contains("no store named 'lanes'");
  }

  private List<StateEntry> backUp() {
    ask(Step.OPEN, List.of());
    StateReply page = ask(Step.READ, List.of());
    assertThat(page.more()).isFalse();
    return page.entries();
  }

  private StateReply ask(Step step, List<StateEntry> entries) {
    driver.send(
        TOPICS.stateRequests(),
        new StateRequest("id", "planner", "0", step, "one", entries, clock.instant()));
    List<StateReply> replies = driver.read(TOPICS.stateReplies());
    assertThat(replies).hasSize(1);
    return replies.get(0);
  }
}
