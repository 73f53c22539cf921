package io.plimsoll.app.serve;

import io.quarkus.logging.LoggingFilter;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import java.util.stream.Stream;

/**
 * Drops an error that the embedded broker can log after a kill. It starts to load the consumer
 * offsets as the leader that it was, loses that role, and loads them again once it is re-elected.
 */
@LoggingFilter(name = "broker")
public final class BrokerLogFilter implements Filter {
  private static final String LOGGER =
      "org.apache.kafka.coordinator.common.runtime.CoordinatorRuntime";

  @Override
  public boolean isLoggable(LogRecord entry) {
    return !LOGGER.equals(entry.getLoggerName())
        || Stream.of("Failed to load metadata", "NotLeaderOrFollowerException")
            .anyMatch(part -> !String.valueOf(entry.getMessage()).contains(part));
  }
}
