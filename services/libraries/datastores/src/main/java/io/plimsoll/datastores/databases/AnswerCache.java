package io.plimsoll.datastores.databases;

import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What statements gave on some version of a table. The least recently used make room. */
final class AnswerCache {

  private static final long MOST_BYTES = 32L << 20;

  /** A guess, which need only be of the right order. */
  private static final int BYTES_PER_ROW = 200;

  private record Answer(String version, Instant readAt, List<?> rows, long bytes) {}

  private final Map<Object, Answer> answers =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private long bytes;

  @SuppressWarnings(
      "unchecked") // Equal keys come from one place in the code, with one type of row.
  synchronized <T> Optional<List<T>> find(Object key, String version, Instant oldest) {
    return Optional.ofNullable(answers.get(key))
        .filter(answer -> answer.version().equals(version) && !answer.readAt().isBefore(oldest))
        .map(answer -> (List<T>) answer.rows());
  }

  synchronized void keep(Object key, String version, Instant readAt, List<?> rows, int keyBytes) {
    Answer answer =
        new Answer(
            version,
            readAt,
            List.copyOf(rows),
            keyBytes + (long) BYTES_PER_ROW * (rows.size() + 1));
    Answer replaced = answers.put(key, answer);
    bytes += answer.bytes() - (replaced == null ? 0 : replaced.bytes());
    Iterator<Answer> oldestFirst = answers.values().iterator();
    while (bytes > MOST_BYTES) {
      bytes -= oldestFirst.next().bytes();
      oldestFirst.remove();
    }
  }
}
