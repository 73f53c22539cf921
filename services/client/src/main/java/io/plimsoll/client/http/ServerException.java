package io.plimsoll.client.http;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;

/** The server gave no usable answer. The message is ready to show. */
public final class ServerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  public ServerException(String message) {
    this(message, 0);
  }

  ServerException(String message, int line) {
    super(message);
    this.line = line;
  }

  /** The line of the request's body that the server found at fault. */
  public OptionalInt line() {
    return line > 0 ? OptionalInt.of(line) : OptionalInt.empty();
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
