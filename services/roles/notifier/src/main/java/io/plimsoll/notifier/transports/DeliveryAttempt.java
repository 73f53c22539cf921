package io.plimsoll.notifier.transports;

import io.plimsoll.core.notices.DeliveryStatus;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt ended.
 *
 * @param code the HTTP or SMTP status, if there was an answer
 * @param problem in Plimsoll's own words: a library's or a server's can quote the address
 * @param retryAfter how long the destination has asked to be left alone
 */
public record DeliveryAttempt(
    DeliveryStatus status, @Nullable Integer code, @Nullable String problem, Duration retryAfter) {

  static DeliveryAttempt unanswered(String problem) {
    return new DeliveryAttempt(DeliveryStatus.RETRYING, null, problem, Duration.ZERO);
  }

  static DeliveryAttempt unanswered(Throwable failure) {
    String problem = "The connection failed.";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnknownHostException || cause instanceof UnresolvedAddressException) {
        return unanswered("Its host's name is unknown.");
      } else if (cause instanceof SSLException) {
        return unanswered("TLS failed: check its port, and that Java trusts its certificate.");
      } else if (cause instanceof TimeoutException
          || cause instanceof SocketTimeoutException
          || cause instanceof HttpTimeoutException) {
        return unanswered("It did not answer in time.");
      } else if (cause instanceof ConnectException) {
        problem = "It cannot be connected to.";
      }
    }
    return unanswered(problem);
  }
}
