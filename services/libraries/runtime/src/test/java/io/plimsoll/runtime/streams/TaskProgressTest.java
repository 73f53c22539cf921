package io.plimsoll.runtime.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.runtime.roles.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskProgressTest {
  private long now;
  private final TaskProgress progress = new TaskProgress(() -> now);

  @Test
  void aHandlerThatHangsIsDeadUntilItReturns() {
    List<Health> seen = new ArrayList<>();

    progress.time(
        () -> {
          pass(74);
          seen.add(progress.health());
          pass(2);
          seen.add(progress.health());
        });

    assertThat(seen).containsExactly(Health.READY, Health.DEAD);
    assertThat(progress.health()).isEqualTo(Health.READY);
  }

  @Test
  void aTaskThatOutlastsItsTransactionAtTheSameRecordIsDeadAtTheThirdAttempt() {
    attempt(7, 12);
    attempt(7, 12);
    assertThat(progress.health()).isEqualTo(Health.READY);

    attempt(7, 12);

    assertThat(progress.health()).isEqualTo(Health.DEAD);
  }

  @Test
  void oneThatRepeatsQuickWorkWaitsSinceARestartWouldNotHelp() {
    for (int times = 0; times < 3; times++) {
      attempt(7, 0);
    }
    assertThat(progress.health()).isEqualTo(Health.WAITING);

    pass(31);

    assertThat(progress.health()).isEqualTo(Health.READY);
  }

  @Test
  void restartsAtLaterRecordsAreProgress() {
    for (int offset = 0; offset < 5; offset++) {
      attempt(offset, 12);
    }

    assertThat(progress.health()).isEqualTo(Health.READY);
  }

  @Test
  void failuresThatLieDaysApartDoNotAddUp() {
    for (int times = 0; times < 5; times++) {
      progress.restarted();
      progress.time(() -> pass(10));
      pass(86_400);
      progress.time(() -> {});
      progress.reached("failed punctuation", 0);

      assertThat(progress.health()).isEqualTo(Health.READY);
    }
  }

  private void attempt(long offset, int seconds) {
    progress.restarted();
    progress.reached("measurements", offset);
    progress.time(() -> pass(seconds));
  }

  private void pass(int seconds) {
    now += Duration.ofSeconds(seconds).toNanos();
  }
}
