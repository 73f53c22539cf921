package io.plimsoll.runtime.serdes;

import static org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList;

import io.plimsoll.core.input.Text;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SerializationException;

/**
 * Tells an outage from a bad record. Confluent's serde raises the same exception for both, so its
 * causes decide.
 */
final class PluginFailures {
  private static final List<Class<?>> OUTAGES =
      List.of(
          RetriableException.class,
          AuthenticationException.class,
          AuthorizationException.class,
          SocketException.class,
          UnknownHostException.class,
          InterruptedIOException.class,
          HttpTimeoutException.class,
          SSLException.class);

  /** How Confluent's client ends the message of an answer that says nothing of the schema. */
  private static final Pattern NO_ANSWER =
      Pattern.compile("; error code: (401|403|408|429|5\\d\\d)(\\d\\d)?$");

  private static final Pattern FORBIDDEN = Pattern.compile("; error code: 403(\\d\\d)?$");

  private PluginFailures() {}

  static boolean isForbidden(Throwable failure) {
    return getThrowableList(failure).stream()
        .anyMatch(cause -> FORBIDDEN.matcher(String.valueOf(cause.getMessage())).find());
  }

  static KafkaException classify(Throwable failure) {
    List<Throwable> causes = getThrowableList(failure);
    Throwable root = causes.get(causes.size() - 1);
    String reason =
        Text.shortened(
            root.getClass().getSimpleName()
                + (root.getMessage() == null ? "" : ": " + root.getMessage()));
    return causes.stream().anyMatch(PluginFailures::isOutage)
        ? new RegistryUnavailableException(reason, failure)
        : new SerializationException("The serde fails with " + reason, failure);
  }

  private static boolean isOutage(Throwable cause) {
    return OUTAGES.stream().anyMatch(kind -> kind.isInstance(cause))
        || NO_ANSWER.matcher(String.valueOf(cause.getMessage())).find();
  }
}
