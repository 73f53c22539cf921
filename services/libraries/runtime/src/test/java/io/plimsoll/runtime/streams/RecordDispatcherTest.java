package io.plimsoll.runtime.streams;

import static io.plimsoll.runtime.streams.TestService.INPUT;
import static io.plimsoll.runtime.streams.TestService.OUTPUT;
import static io.plimsoll.runtime.streams.TestService.TOPICS;
import static io.plimsoll.runtime.streams.TestService.topology;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.wire.topics.Topic;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordDispatcherTest {
  private static final Topic<String> COMPACTED = TestService.topic("compacted");

  @TempDir Path state;

  @Test
  void eachRecordGoesToTheHandlerOfItsTopic() {
    try (TestService service = twoInputs()) {
      service.send(COMPACTED, "a");
      service.send(INPUT, "b");

      assertThat(service.read(OUTPUT)).containsExactly("compacted a", "input b");
    }
  }

  @Test
  void aTombstoneIsADeadLetterUnlessItsTopicTakesThem() {
    try (TestService service = twoInputs()) {
      service.send(COMPACTED.name(), "a", null);
      service.send(INPUT.name(), "b", null);

      assertThat(service.read(OUTPUT)).containsExactly("deleted a");
      assertThat(service.read(TOPICS.deadLetters()))
          .extracting(it -> it.origin().topic())
          .containsExactly(INPUT.name());
    }
  }

  @Test
  void deferredWorkRunsOnceAfterOtherRecordsAndAPunctuationAtEachInterval() {
    ServiceTopology<TaskContext> topology =
        topology()
            .reads(
                INPUT,
                (task, value) -> {
                  DeferredWork work = task.deferred(() -> task.publish(OUTPUT, "deferred"));
                  work.schedule();
                  work.schedule();
                })
            .reads(COMPACTED, (task, value) -> task.publish(OUTPUT, value))
            .every(Duration.ofMinutes(1), task -> task.publish(OUTPUT, "tick"));
    try (TestService service = new TestService(topology, state)) {
      service.send(INPUT, "first");
      service.send(COMPACTED, "second");
      service.advance(Duration.ofSeconds(1));
      service.advance(Duration.ofMinutes(1));
      service.advance(Duration.ofMinutes(1));

      assertThat(service.read(OUTPUT)).containsExactly("second", "deferred", "tick", "tick");
    }
  }

  private TestService twoInputs() {
    return new TestService(
        topology()
            .reads(INPUT, (task, value) -> task.publish(OUTPUT, "input " + value))
            .reads(
                COMPACTED,
                (task, value) -> task.publish(OUTPUT, "compacted " + value),
                (task, key) -> task.publish(OUTPUT, "deleted " + key)),
        state);
  }
}
