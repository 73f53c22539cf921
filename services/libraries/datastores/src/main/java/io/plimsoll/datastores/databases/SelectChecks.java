package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.UnreadableException;

/** What the dialects share in checking a computed container's SELECT. */
public final class SelectChecks {
  private SelectChecks() {}

  /** On lines of its own, so that a comment at its end hides nothing. */
  public static String wrapped(String select) {
    return "(\n" + select + "\n) computed";
  }

  /**
   * Refuses a SELECT in the engine's words.
   *
   * @param message short, and raised before any row was read, so that it can quote none
   */
  public static UnreadableException invalid(String message) {
    return new UnreadableException("The SELECT is not valid: %s.".formatted(message));
  }

  public static UnreadableException notOnlyReading() {
    return new UnreadableException("The query must be a SELECT that only reads.");
  }
}
