package io.plimsoll.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.UUID;
import java.util.stream.Stream;

/** Ids that derive from their cause, so that a replay gives the same. */
public final class Ids {
  /** JavaScript reads larger integers wrongly. */
  private static final long MASK = (1L << 53) - 1;

  private Ids() {}

  public static long of(Object... cause) {
    String text = Stream.of(cause).map(String::valueOf).collect(joining("\n"));
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits() & MASK;
  }
}
