package io.plimsoll.datastores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryBudgetTest {
  @ParameterizedTest
  @CsvSource({", 1, 512", ", 9, 512", "256, 3, 256", "4096, 2, 2048", "1600, 9, 533"})
  void itIsCutIntoSharesOfAUsefulSize(Integer total, int datastores, int share) {
    assertThat(MemoryBudget.of(total, datastores).shareMib()).isEqualTo(share);
  }

  @Test
  void aDatastoreWaitsForAShareAndABusyOneCannotKeepIt() throws InterruptedException {
    MemoryBudget budget = MemoryBudget.of(512, 2);
    MemoryBudget.Claim busy = budget.newClaim();
    MemoryBudget.Claim other = budget.newClaim();
    Queue<String> order = new ConcurrentLinkedQueue<>();
    busy.enter();
    busy.enter();

    List<Thread> threads = List.of(waitFor(other, "other", order), waitFor(busy, "busy", order));
    busy.leave();
    assertThat(order).isEmpty();
    busy.leave();

    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(order).containsExactly("other", "busy");
  }

  private static Thread waitFor(MemoryBudget.Claim claim, String name, Queue<String> order) {
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> {
                  claim.enter();
                  order.add(name);
                  claim.leave();
                  return name;
                }));
    thread.start();
    await().until(() -> thread.getState() == Thread.State.WAITING);
    return thread;
  }
}
