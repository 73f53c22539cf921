package io.plimsoll.client.http;

import io.plimsoll.client.http.RequestAttempt.Answered;
import io.plimsoll.client.http.RequestAttempt.Cause;
import io.plimsoll.client.http.RequestAttempt.Failed;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One command's dealings with the server. A server that is missing at first contact is an error at
 * once; one that goes missing later is taken to be restarting. Failures are {@link
 * ServerException}s.
 */
public final class ApiClient {
  /** Below the minute after which most proxies drop a silent connection. */
  private static final Duration LONGEST_POLL = Duration.ofSeconds(30);

  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

  private static final Duration LONGEST_PAUSE_IN_A_STREAM = Duration.ofMinutes(10);

  /** A socket counts its time-out in an int of milliseconds. */
  private static final Duration LONGEST_READ = Duration.ofDays(24);

  /** Time for the answer to a poll that ends at the deadline to arrive. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1_000;

  private final ServerAddress server;
  private final Consumer<String> notes;
  private boolean contacted;

  /** {@code notes} is told when the server is lost and when it is back. */
  public ApiClient(ServerAddress server, Consumer<String> notes) {
    this.server = server;
    this.notes = notes;
  }

  public ApiResponse sendOnce(ApiRequest request) {
    return answerOf(attempt(request, Deadline.never()));
  }

  /** For a request that the server works on in silence: only the deadline ends the wait. */
  public ApiResponse sendOnce(ApiRequest request, Deadline deadline) {
    // A read time-out of zero would mean none.
    RequestAttempt attempt =
        exchange(request, deadline.remainingUpTo(LONGEST_READ).plusMillis(1), null);
    if (attempt instanceof Failed failed && failed.cause() == Cause.LOST && deadline.hasPassed()) {
      throw new ServerException(
          "Timed out after " + deadline + ". The server may still carry out the request.");
    }
    return answerOf(attempt);
  }

  /** For an answer of any length: only a long silence ends the wait. */
  public ApiResponse stream(ApiRequest request, StreamingResponseReader receiver) {
    return answerOf(exchange(request, LONGEST_PAUSE_IN_A_STREAM, receiver));
  }

  private static ApiResponse answerOf(RequestAttempt attempt) {
    if (attempt instanceof Answered answered) {
      return answered.answer();
    }
    throw ((Failed) attempt).reason();
  }

  /** Tries at least once, and again until the deadline for as long as that is safe and may help. */
  public ApiResponse send(ApiRequest request, Deadline deadline) {
    long pauseMillis = FIRST_PAUSE_MILLIS;
    for (boolean first = true; ; first = false) {
      RequestAttempt attempt = attempt(request, deadline);
      if (attempt instanceof Answered answered) {
        if (!first) {
          notes.accept("The server is answering again.");
        }
        return answered.answer();
      }
      Failed failed = (Failed) attempt;
      if (!isWorthRepeating(request, failed.cause())) {
        throw failed.reason();
      }
      if (deadline.hasPassed()) {
        throw new ServerException(
            "Timed out after " + deadline + ". " + failed.reason().getMessage());
      }
      if (first) {
        notes.accept("Trying again. " + failed.reason().getMessage());
      }
      deadline.pause(Duration.ofMillis(pauseMillis));
      pauseMillis = Math.min(pauseMillis * 2, LONGEST_PAUSE_MILLIS);
    }
  }

  private RequestAttempt attempt(ApiRequest request, Deadline deadline) {
    long waitSeconds = deadline.remainingUpTo(LONGEST_POLL).plusMillis(999).toSeconds();
    return exchange(
        request.waits() ? request.with("wait", waitSeconds) : request,
        deadline.remainingUpTo(LONGEST_SILENCE).plus(GRACE),
        null);
  }

  private RequestAttempt exchange(
      ApiRequest request, Duration timeout, @Nullable StreamingResponseReader receiver) {
    RequestAttempt attempt = HttpExchange.attempt(server, request, timeout, receiver);
    if (!contacted && attempt instanceof Failed failed && failed.cause() == Cause.UNREACHED) {
      throw new ServerException(
          failed.reason().getMessage() + " Start one with 'plimsoll serve', or set PLIMSOLL_URL.");
    }
    contacted = true;
    return attempt;
  }

  private static boolean isWorthRepeating(ApiRequest request, Cause cause) {
    return switch (cause) {
      case UNREACHED, UNAVAILABLE -> true;
      case LOST -> request.repeatable();
      case REFUSED -> false;
    };
  }
}
