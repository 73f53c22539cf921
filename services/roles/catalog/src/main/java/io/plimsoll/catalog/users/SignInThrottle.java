package io.plimsoll.catalog.users;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.plimsoll.catalog.http.HttpProblem;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Limits guesses at passwords, for each name and each address. Each replica counts its own. */
final class SignInThrottle {
  private static final Duration WINDOW = Duration.ofMinutes(5);
  private static final int PER_NAME = 10;

  /** Higher, since a whole team may come through one proxy. */
  private static final int PER_ADDRESS = 100;

  private final LoadingCache<String, AtomicInteger> byName = counters();
  private final LoadingCache<String, AtomicInteger> byAddress = counters();

  /** Counts an attempt before it is judged, so that many at once are all counted. */
  void count(String name, String address) {
    if (byAddress.get(address).incrementAndGet() > PER_ADDRESS
        || byName.get(name).incrementAndGet() > PER_NAME) {
      throw HttpProblem.of(
          429, "There were too many attempts to sign in. Try again in five minutes.");
    }
  }

  void reset(String name) {
    byName.invalidate(name);
  }

  private static LoadingCache<String, AtomicInteger> counters() {
    return Caffeine.newBuilder()
        .expireAfterWrite(WINDOW)
        .maximumSize(100_000)
        .build(key -> new AtomicInteger());
  }
}
