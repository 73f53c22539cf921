package io.plimsoll.client.operations;

import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.output.Terminal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Aborts the operation that a command is waiting for when the process is told to end, as by Ctrl-C
 * or SIGTERM. Closing it removes the shutdown hook.
 */
final class AbortHook implements AutoCloseable {
  /** For each thing that holds up the exit: the operation's id, the abort and the results. */
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final ApiClient api;
  private final Terminal terminal;
  private final Thread thread = new Thread(this::onShutdown, "plimsoll-abort");
  private final CountDownLatch known = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable RemoteOperation running;

  private AbortHook(ApiClient api, Terminal terminal) {
    this.api = api;
    this.terminal = terminal;
  }

  /** Call this before starting the operation, so that no signal falls between the two. */
  static AbortHook install(ApiClient api, Terminal terminal) {
    AbortHook hook = new AbortHook(api, terminal);
    Runtime.getRuntime().addShutdownHook(hook.thread);
    return hook;
  }

  /** Null once the waiting is over, after which nothing is aborted. */
  void waitingFor(@Nullable RemoteOperation operation) {
    running = operation;
    known.countDown();
  }

  @Override
  public void close() {
    waitingFor(null);
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException expected) {
      // The process is ending, and the hook with it.
    }
  }

  private void onShutdown() {
    if (!await(known)) {
      terminal.error("Interrupted before the server answered. The operation may have started.");
      return;
    }
    RemoteOperation operation = running;
    if (operation == null) {
      return;
    }
    terminal.note("Interrupted. Aborting operation " + operation.id() + ".");
    try {
      api.send(RemoteOperation.abortRequest(operation.id()), Deadline.after(TIMEOUT));
      // The command's next poll sees the abort, and it prints what was found so far.
      await(closed);
    } catch (ServerException e) {
      terminal.error("Could not abort operation %s. %s".formatted(operation.id(), e.getMessage()));
    } finally {
      terminal.wipeProgress();
    }
  }

  private static boolean await(CountDownLatch latch) {
    try {
      return latch.await(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
