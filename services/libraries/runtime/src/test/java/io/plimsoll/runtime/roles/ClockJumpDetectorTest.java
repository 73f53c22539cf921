package io.plimsoll.runtime.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ClockJumpDetectorTest {
  private Instant now = Instant.parse("2026-03-04T06:00:00Z");
  private final ClockJumpDetector watch =
      new ClockJumpDetector(((InstantSource) () -> now).withZone(ZoneOffset.UTC));

  @Test
  void onlyALongStepBackIsFatalAndOnlyUntilTheClockHasCaughtUp() {
    assertThat(after(Duration.ofDays(1))).isEqualTo(Health.READY);
    assertThat(after(Duration.ofSeconds(-30))).isEqualTo(Health.READY);
    assertThat(after(Duration.ofSeconds(-1))).isEqualTo(Health.DEAD);
    assertThat(after(Duration.ofSeconds(31))).isEqualTo(Health.READY);
  }

  private Health after(Duration step) {
    now = now.plus(step);
    return watch.health();
  }
}
