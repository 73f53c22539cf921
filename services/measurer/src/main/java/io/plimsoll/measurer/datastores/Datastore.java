package io.plimsoll.measurer.datastores;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import java.util.Set;

/** A database or a folder of files that can be read. Several threads may read it at once. */
public interface Datastore extends AutoCloseable {
  /**
   * Measures a container, blocking for as long as that takes. Trouble of any kind is a failed
   * reading, whose reason is Plimsoll's own sentence: a driver's text can quote rows.
   *
   * @param series what to measure; with none, the reading only proves that the container is
   *     readable
   */
  Reading read(String container, Set<Series> series);

  @Override
  void close();
}
