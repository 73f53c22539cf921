package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure to connect, cut down to its codes so that the pool may log it. */
public final class ConnectionFailure extends SQLException {
  private static final long serialVersionUID = 1;
  private static final String UNABLE_TO_CONNECT = "08001";

  /** Drivers have no code for a certificate that they reject, and often give no cause. */
  private static final Pattern CERTIFICATE =
      Pattern.compile("signed certificate|root certificate|certification path|hostname ?verifi");

  private final DatabaseError fallback;

  public ConnectionFailure(@Nullable String state, int code) {
    this(state, code, DatabaseError.UNREACHABLE);
  }

  public ConnectionFailure(@Nullable String state, int code, DatabaseError fallback) {
    super("Could not connect", requireNonNullElse(state, UNABLE_TO_CONNECT), code);
    this.fallback = fallback;
  }

  static ConnectionFailure of(SQLException failure) {
    if (failure instanceof ConnectionFailure explained) {
      return explained;
    }
    boolean untrusted =
        Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(it -> CERTIFICATE.matcher(String.valueOf(it.getMessage())).find());
    return new ConnectionFailure(
        failure.getSQLState(),
        failure.getErrorCode(),
        untrusted ? DatabaseError.UNTRUSTED : DatabaseError.UNREACHABLE);
  }

  /** What went wrong, if the codes do not tell. */
  public DatabaseError fallback() {
    return fallback;
  }
}
