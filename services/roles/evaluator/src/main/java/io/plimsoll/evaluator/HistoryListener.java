package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import java.time.Instant;
import java.time.LocalDate;

/** Hears of each change to what a series is learned from. */
interface HistoryListener {
  void recorded(ContainerName container, Series series, LocalDate businessDate, Sample sample);

  void retracted(ContainerName container, Series series, LocalDate businessDate);

  /** People have said something of its readings from a time on, or have taken it back. */
  void feedbackChanged(ContainerName container, Series series, Instant from);
}
