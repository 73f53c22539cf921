package io.plimsoll.datastores;

import static java.util.Objects.requireNonNull;

/**
 * Why a container cannot be read, as a sentence that may be published. It never has a cause, whose
 * text could quote rows or credentials.
 */
public sealed class UnreadableException extends RuntimeException
    permits TimedOutException, UnavailableException {
  private static final long serialVersionUID = 1;

  public UnreadableException(String message) {
    super(message);
  }

  public static UnreadableException closed() {
    return new UnreadableException("Plimsoll was stopping and did not finish the reading.");
  }

  public static UnreadableException cancelled() {
    return new UnreadableException("The reading was cancelled.");
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
