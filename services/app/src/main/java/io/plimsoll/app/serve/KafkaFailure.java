package io.plimsoll.app.serve;

import static org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList;

import io.plimsoll.core.input.Text;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Says why Kafka cannot be used, in words that hold no secret. */
final class KafkaFailure {
  private KafkaFailure() {}

  static String explain(Exception failure) {
    List<Throwable> causes = getThrowableList(failure);
    String detail = Text.shortened(String.valueOf(causes.get(causes.size() - 1).getMessage()));
    if (causes.stream().anyMatch(KafkaFailure::isFromJaasParser)) {
      // The parser quotes the word that it stopped at, which may be part of a password.
      return "SASL needs kafka.sasl.username and kafka.sasl.password, or a well-formed kafka.sasl.jaas.config";
    }
    if (has(causes, SaslAuthenticationException.class)) {
      return "it refused the username or password (" + detail + ")";
    }
    if (has(causes, SslAuthenticationException.class)) {
      return has(causes, CertificateException.class)
          ? "its certificate is not trusted (" + detail + "): see kafka.ssl.truststore"
          : "the TLS handshake failed (" + detail + ")";
    }
    if (has(causes, TimeoutException.class)) {
      return "it does not answer, or not in this kafka.security.protocol";
    }
    return has(causes, NoSuchFileException.class)
        ? "the file " + detail + " does not exist"
        : detail;
  }

  private static boolean isFromJaasParser(Throwable cause) {
    return Stream.of(cause.getStackTrace())
        .anyMatch(frame -> frame.getClassName().endsWith(".security.JaasContext"));
  }

  private static boolean has(List<Throwable> causes, Class<? extends Exception> kind) {
    return causes.stream().anyMatch(kind::isInstance);
  }
}
