package io.plimsoll.datastores.databases;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What statements gave on some version of a table. Those that are least used make room. */
final class AnswerCache {
  private static final long MOST_BYTES = 32L << 20;

  /** A guess, which need only be of the right order. */
  private static final int BYTES_PER_ROW = 200;

  private record Answer(String version, Instant readAt, List<?> rows, int bytes) {}

  private final Cache<Object, Answer> answers =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .<Object, Answer>weigher((key, answer) -> answer.bytes())
          .build();

  /** Equal keys come from one place in the code, with one type of row. */
  @SuppressWarnings("unchecked")
  <T> Optional<List<T>> find(Object key, String version, Instant oldest) {
    return Optional.ofNullable(answers.getIfPresent(key))
        .filter(answer -> answer.version().equals(version) && !answer.readAt().isBefore(oldest))
        .map(answer -> (List<T>) answer.rows());
  }

  void keep(Object key, String version, Instant readAt, List<?> rows, int keyBytes) {
    answers.put(
        key,
        new Answer(
            version, readAt, List.copyOf(rows), keyBytes + BYTES_PER_ROW * (rows.size() + 1)));
  }
}
