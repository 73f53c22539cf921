package io.plimsoll.core.history;

import java.util.Optional;

/** The recorded days of one container. */
@FunctionalInterface
public interface History {
  Optional<Window> window(Series series, Day day);
}
