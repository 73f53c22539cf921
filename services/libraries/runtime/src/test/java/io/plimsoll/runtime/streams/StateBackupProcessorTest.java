package io.plimsoll.runtime.streams;

import static io.plimsoll.runtime.streams.TestService.INPUT;
import static io.plimsoll.runtime.streams.TestService.NOW;
import static io.plimsoll.runtime.streams.TestService.SEEN;
import static io.plimsoll.runtime.streams.TestService.TOPICS;
import static io.plimsoll.runtime.streams.TestService.topology;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.backups.StateReply;
import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.backups.StateRequest.Step;
import io.plimsoll.wire.codecs.Codec;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateBackupProcessorTest {
  private static final StoreDefinition<Long> DERIVED = new StoreDefinition<>("derived", Codec.LONG);

  @AutoClose private TestService service;

  @BeforeEach
  void start(@TempDir Path state) {
    service =
        new TestService(
            topology()
                .keeps(DERIVED)
                .backsUp(BackupPolicy.of(SEEN))
                .reads(
                    INPUT,
                    (task, key) -> {
                      task.store(SEEN).put(key, 1L);
                      task.store(DERIVED).put(key, 1L);
                    }),
            state);
  }

  @Test
  void aBackupHoldsOnlyThePolicysStoresAndARestoreOverwritesNothing() {
    service.send(INPUT, "orders");
    ask(Step.WRITE, entry(SEEN, "orders", 2), entry(SEEN, "visits", 2));
    ask(Step.OPEN);

    assertThat(ask(Step.READ).entries())
        .containsExactly(entry(SEEN, "orders", 1), entry(SEEN, "visits", 2));
  }

  @Test
  void aLargeStoreIsReadInPagesThatMissNothing() {
    List<String> keys = IntStream.range(100, 200).mapToObj(it -> it + "x".repeat(2_000)).toList();
    keys.forEach(key -> service.send(INPUT, key));
    ask(Step.OPEN);

    List<StateReply> pages = List.of(ask(Step.READ), ask(Step.READ));

    assertThat(pages).map(StateReply::more).containsExactly(true, false);
    assertThat(pages).flatMap(StateReply::entries).map(StateEntry::key).isEqualTo(keys);
  }

  @Test
  void aPageWithAnEntryOfAnotherStoreIsRefusedWhole() {
    assertThat(ask(Step.WRITE, entry(SEEN, "orders", 1), entry(DERIVED, "orders", 1)).problem())
        .contains("no store named", "derived");
    assertThat(service.keysOf(SEEN)).isEmpty();
  }

  @Test
  void aSnapshotThatIsGoneIsAProblemAndNotAnEmptyBackup() {
    ask(Step.OPEN);
    send("service", Step.CLOSE, NOW);

    assertThat(ask(Step.READ).problem()).contains("while it was being read");
  }

  @Test
  void aRequestThatIsLateOrForAnotherServiceIsIgnored() {
    send("service", Step.WRITE, NOW.minusSeconds(1), entry(SEEN, "orders", 1));
    send("another", Step.WRITE, NOW, entry(SEEN, "orders", 1));

    assertThat(service.read(TOPICS.stateReplies())).isEmpty();
    assertThat(service.keysOf(SEEN)).isEmpty();
  }

  private StateReply ask(Step step, StateEntry... entries) {
    send("service", step, NOW, entries);
    List<StateReply> replies = service.read(TOPICS.stateReplies());
    assertThat(replies).hasSize(1);
    return replies.get(0);
  }

  private void send(String to, Step step, Instant deadline, StateEntry... entries) {
    service.send(
        TOPICS.stateRequests(),
        new StateRequest("id", to, "any", step, "session", List.of(entries), deadline));
  }

  private static StateEntry entry(StoreDefinition<Long> store, String key, long value) {
    return new StateEntry(store.name(), key, key, Codec.LONG.encode(value));
  }
}
