package io.plimsoll.app.serve;

import io.quarkus.logging.LoggingFilter;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.NotControllerException;

/**
 * Drops the errors that the embedded broker can log at a restart. It takes up the roles that it had
 * before it is elected to them again, is refused, and tries again by itself.
 */
@LoggingFilter(name = "broker")
public final class BrokerLogFilter implements Filter {

  @Override
  public boolean isLoggable(LogRecord entry) {
    String message = String.valueOf(entry.getMessage());
    return switch (String.valueOf(entry.getLoggerName())) {
      case "org.apache.kafka.coordinator.common.runtime.CoordinatorRuntime" ->
          !message.contains("Failed to load metadata")
              || !message.contains("NotLeaderOrFollowerException");
      case "kafka.server.ControllerApis" ->
          ExceptionUtils.indexOfType(entry.getThrown(), NotControllerException.class) < 0;
      default -> true;
    };
  }
}
