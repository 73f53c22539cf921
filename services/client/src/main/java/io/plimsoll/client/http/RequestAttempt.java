package io.plimsoll.client.http;

/** How one try at a request ended. */
sealed interface RequestAttempt {
  record Answered(ApiResponse answer) implements RequestAttempt {}

  /** It did not work, for a reason that is a sentence. */
  record Failed(Cause cause, ServerException reason) implements RequestAttempt {
    Failed(Cause cause, String reason) {
      this(cause, new ServerException(reason));
    }
  }

  enum Cause {
    /** No connection was made. */
    UNREACHED,
    /** The server asked for the request to be sent again. */
    UNAVAILABLE,
    /** The answer was lost, so the request may or may not have had its effect. */
    LOST,
    /** The same request would fail in the same way. */
    REFUSED
  }
}
