package io.plimsoll.runtime.streams;

import static io.plimsoll.runtime.streams.TestService.INPUT;
import static io.plimsoll.runtime.streams.TestService.SEEN;
import static io.plimsoll.runtime.streams.TestService.topology;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.wire.codecs.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedStoreTest {
  private static final String ORDERS = Keys.prefix("orders");

  @TempDir Path state;

  @Test
  void aPrefixCoversNoLongerNameThatStartsWithIt() {
    assertThat(read(store -> store.first(ORDERS, 1000))).isEqualTo(numbers(0, 100));
    assertThat(read(store -> store.last(ORDERS).stream().toList())).containsExactly(99L);
  }

  @Test
  void pagingRepeatsAndSkipsNothingInEitherDirection() {
    assertThat(read(store -> store.ascending(ORDERS, keyOf(10)).toList()))
        .isEqualTo(numbers(10, 100));
    assertThat(read(store -> store.descending(ORDERS, keyOf(89)).toList()))
        .isEqualTo(numbers(0, 90).stream().map(it -> 89 - it).toList());
  }

  @Test
  void aSweepDeletesOnlyWhatHasExpiredAndWrapsRoundFromTheLastWrite() {
    List<Long> left =
        read(
            store -> {
              store.sweep(value -> value < 95);
              return store.first(1000);
            });

    assertThat(left).isEqualTo(numbers(95, 100));
  }

  @Test
  void aSweepSpeedsUpWhileItFindsMuchToDelete() {
    assertThat(keysAfterASweep(store -> fill(store, "expired", 15_000, 0))).isEmpty();
  }

  @Test
  void aNewTaskSweepsWhereTheStoreGrowsHoweverMuchLiesBeforeThat() {
    Consumer<TypedStore<Long>> filling =
        store -> {
          fill(store, "a", 30_000, 1);
          store.put("z1", 1L);
          store.put("z2", 0L);
          store.put("z1", 1L);
        };

    assertThat(keysAfterASweep(filling)).hasSize(30_001).endsWith("z1");
  }

  /** Zero has expired. */
  private List<String> keysAfterASweep(Consumer<TypedStore<Long>> filling) {
    Consumer<TypedStore<Long>> work = filling.andThen(store -> store.sweep(it -> it == 0));
    try (TestService service =
        new TestService(
            topology().reads(INPUT, (task, value) -> work.accept(task.store(SEEN))), state)) {
      service.send(INPUT, "run");
      assertThat(service.read(TestService.TOPICS.deadLetters())).isEmpty();
      return service.keysOf(SEEN);
    }
  }

  private static void fill(TypedStore<Long> store, String prefix, int count, long value) {
    numbers(0, count).forEach(it -> store.put(prefix + Keys.ordered(it), value));
  }

  /** The values that a query finds among 0 to 99 under one name, and -1 under its neighbours. */
  private List<Long> read(Function<TypedStore<Long>, List<TypedStore.Entry<Long>>> query) {
    List<Long> found = new ArrayList<>();
    BiConsumer<TaskContext, String> handler =
        (task, value) -> {
          TypedStore<Long> store = task.store(SEEN);
          store.put(Keys.of("order", 0), -1L);
          store.put(Keys.of("orders_old", 0), -1L);
          numbers(0, 100).forEach(number -> store.put(keyOf(number), number));
          query.apply(store).forEach(entry -> found.add(entry.value()));
        };
    try (TestService service = new TestService(topology().reads(INPUT, handler), state)) {
      service.send(INPUT, "run");
    }
    return found;
  }

  private static String keyOf(long number) {
    return Keys.of("orders", Keys.ordered(number));
  }

  private static List<Long> numbers(long from, long until) {
    return LongStream.range(from, until).boxed().toList();
  }
}
