package io.plimsoll.tables.iceberg;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnavailableException;
import io.plimsoll.datastores.UnreadableException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/**
 * Plimsoll's own sentence for each failure of a REST catalog. The server's words can quote a token,
 * so none are passed on.
 */
final class CatalogFailures {
  private CatalogFailures() {}

  /** Takes the name of the table that was asked for, which is empty for a listing. */
  static UnreadableException of(RuntimeException failure, String table) {
    if (failure instanceof UnreadableException own) {
      return own;
    }
    if (failure instanceof NoSuchTableException || failure instanceof NoSuchNamespaceException) {
      return table.isEmpty() ? ofConnecting(failure) : noTable(table);
    }
    if (failure instanceof ForbiddenException && !table.isEmpty()) {
      return new UnreadableException(
          "The Iceberg catalog does not let this account read %s.".formatted(Text.quoted(table)));
    }
    return unavailable(
        failure,
        "The Iceberg catalog gave an answer that Plimsoll cannot read. Check iceberg.uri.");
  }

  static UnreadableException ofConnecting(RuntimeException failure) {
    return unavailable(
        failure,
        "No Iceberg REST catalog answers there for this warehouse. Check iceberg.uri and iceberg.warehouse.");
  }

  static UnreadableException noTable(String name) {
    return new UnreadableException(
        "The Iceberg catalog has no table %s. Write its name as namespace.table."
            .formatted(Text.quoted(name)));
  }

  private static UnreadableException unavailable(RuntimeException failure, String otherwise) {
    String sentence = otherwise;
    if (failure instanceof NotAuthorizedException
        || failure instanceof ForbiddenException
        || (failure instanceof BadRequestException
            && String.valueOf(failure.getMessage())
                .matches("(?s).*(invalid_(client|grant|scope)|unauthorized_client).*"))) {
      sentence =
          "The Iceberg catalog refused the sign-in. Check iceberg.token, or iceberg.credential and iceberg.scope.";
    } else if (failure instanceof ServiceFailureException
        || failure instanceof ServiceUnavailableException) {
      sentence = "The Iceberg catalog failed, or is overloaded. Its own log may say why.";
    } else if (causedBy(failure, SSLException.class)) {
      sentence =
          "The Iceberg catalog's certificate could not be verified, or it does not speak TLS. Check iceberg.uri.";
    } else if (causedBy(failure, SocketException.class)
        || causedBy(failure, UnknownHostException.class)
        || causedBy(failure, InterruptedIOException.class)) {
      sentence = "The Iceberg catalog cannot be reached. Check iceberg.uri.";
    }
    return new UnavailableException(sentence);
  }

  private static boolean causedBy(Throwable failure, Class<? extends Throwable> kind) {
    return ExceptionUtils.indexOfType(failure, kind) >= 0;
  }
}
