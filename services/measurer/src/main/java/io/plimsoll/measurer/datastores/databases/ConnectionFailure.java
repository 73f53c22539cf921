package io.plimsoll.measurer.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A failure to connect, cut down to its codes so that the pool may log it. */
public final class ConnectionFailure extends SQLException {
  private static final long serialVersionUID = 1;
  private static final String UNABLE_TO_CONNECT = "08001";

  public ConnectionFailure(@Nullable String state, int code) {
    super("Could not connect", requireNonNullElse(state, UNABLE_TO_CONNECT), code);
  }
}
