package io.plimsoll.acceptance.serve;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Waiting;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A pipeline that reports loads, one after another, until its server is gone. */
final class LoadStream {
  private final List<Json> acknowledged = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Json> inDoubt = new CompletableFuture<>();

  /** Starts sending. {@code send} returns once a load is acknowledged, and throws if it is not. */
  LoadStream(IntFunction<Json> events, Consumer<Json> send) {
    Thread sender = new Thread(() -> sendUntilRefused(events, send));
    sender.setDaemon(true);
    sender.start();
  }

  List<Json> acknowledged() {
    return acknowledged;
  }

  boolean isRunning() {
    return !inDoubt.isDone();
  }

  /** Waits for the end, and gives the load that may or may not have arrived. */
  Json inDoubt() {
    Waiting.waitFor("the flood to end").until(inDoubt::isDone);
    return inDoubt.join();
  }

  private void sendUntilRefused(IntFunction<Json> events, Consumer<Json> send) {
    while (true) {
      Json event = events.apply(acknowledged.size());
      try {
        send.accept(event);
      } catch (RuntimeException | AssertionError refused) {
        inDoubt.complete(event);
        return;
      }
      acknowledged.add(event);
    }
  }
}
