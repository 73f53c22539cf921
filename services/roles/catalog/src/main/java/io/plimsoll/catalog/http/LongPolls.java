package io.plimsoll.catalog.http;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jdbi.v3.core.JdbiException;

/**
 * Holds requests until the database has their answer, without holding a thread each. They look
 * again when this replica ingests news of their subject, and a few times a second in case another
 * did.
 */
public final class LongPolls implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(250);

  private final Set<Waiter<?>> waiters = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService executor =
      new ScheduledThreadPoolExecutor(
          1, work -> new Thread(work, "catalog-waits"), new ThreadPoolExecutor.DiscardPolicy());

  public LongPolls() {
    Future<?> unused =
        executor.scheduleWithFixedDelay(
            () -> recheck(subject -> true),
            POLL.toMillis(),
            POLL.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  /**
   * The first answer that {@code look} gives, or nothing once the time is up. It looks at least
   * once.
   */
  public <T> Uni<Optional<T>> until(Object subject, Duration timeout, Supplier<Optional<T>> poll) {
    if (timeout.isZero()) {
      return Uni.createFrom().item(poll);
    }
    return Uni.createFrom()
        .<Optional<T>>emitter(
            answer -> {
              Waiter<T> waiter = new Waiter<>(subject, poll, answer);
              waiters.add(waiter);
              answer.onTermination(() -> waiters.remove(waiter));
              executor.execute(waiter::poll);
              if (executor.isShutdown()) {
                answer.complete(Optional.empty());
              }
            })
        .ifNoItem()
        .after(timeout)
        .recoverWithItem(Optional.empty());
  }

  public void wake(Set<Object> subjects) {
    if (!waiters.isEmpty()) {
      executor.execute(() -> recheck(subjects::contains));
    }
  }

  /**
   * Tells all who wait that their time is up, so that they ask again, of whichever replica is left.
   */
  @Override
  public void close() {
    executor.shutdownNow();
    waiters.forEach(waiter -> waiter.answer.complete(Optional.empty()));
  }

  private void recheck(Predicate<Object> concerned) {
    waiters.stream().filter(waiter -> concerned.test(waiter.subject)).forEach(Waiter::poll);
  }

  private static final class Waiter<T> {
    private final Object subject;
    private final Supplier<Optional<T>> poll;
    private final UniEmitter<? super Optional<T>> answer;

    Waiter(Object subject, Supplier<Optional<T>> poll, UniEmitter<? super Optional<T>> answer) {
      this.subject = subject;
      this.poll = poll;
      this.answer = answer;
    }

    void poll() {
      try {
        poll.get().ifPresent(found -> answer.complete(Optional.of(found)));
      } catch (JdbiException outage) {
        // The work that is waited for goes on without the database, so the wait does too.
      } catch (RuntimeException e) {
        answer.fail(e);
      }
    }
  }
}
