package io.plimsoll.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.apache.kafka.common.errors.NotControllerException;
import org.junit.jupiter.api.Test;

class BrokerLogFilterTest {

  @Test
  void aControllerThatIsNotYetElectedIsNoErrorButItsOtherFailuresAre() {
    LogRecord entry = new LogRecord(Level.SEVERE, "Unexpected error handling request");
    entry.setLoggerName(kafka.server.ControllerApis.class.getName());
    BrokerLogFilter filter = new BrokerLogFilter();

    entry.setThrown(
        new CompletionException(
            new NotControllerException("The active controller appears to be node 1.")));
    assertThat(filter.isLoggable(entry)).isFalse();
    entry.setThrown(new CompletionException(new IllegalStateException()));
    assertThat(filter.isLoggable(entry)).isTrue();
  }
}
