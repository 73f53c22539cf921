package io.plimsoll.datastores.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.datastores.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StepTimerTest {
  @Test
  void theWaitForMemoryDoesNotCount() throws Exception {
    StepTimer timer = new StepTimer(Duration.ofMillis(1));
    Cancellation before = timer.begin();
    timer.pause();

    assertThat(
            timer.await(
                new CompletableFuture<String>()
                    .completeOnTimeout("read", 1_300, TimeUnit.MILLISECONDS)))
        .isEqualTo("read");
    assertThat(before.isCancelled()).isFalse();
  }
}
