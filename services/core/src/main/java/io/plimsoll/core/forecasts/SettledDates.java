package io.plimsoll.core.forecasts;

import io.plimsoll.core.adaptive.Observation;
import io.plimsoll.core.history.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The observations that the last study made of dates that had one reading to give, by their place
 * in it. The next study nearly always finds the very same windows in the same places.
 */
final class SettledDates {
  private final List<Window> windows = new ArrayList<>();
  private final List<Observation> observations = new ArrayList<>();

  @SuppressWarnings("ReferenceEquality") // An equal window may be another date's.
  @Nullable Observation at(int place, Window window) {
    return place < windows.size() && windows.get(place) == window ? observations.get(place) : null;
  }

  /** Forgets the places after it. */
  void note(int place, Window window, Observation observation) {
    if (place <= windows.size()) {
      windows.subList(place, windows.size()).clear();
      observations.subList(place, observations.size()).clear();
      windows.add(window);
      observations.add(observation);
    }
  }
}
