package io.plimsoll.measurer.planner;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RepeatedLoadsTest extends PlannerFixture {
  @Test
  void anAttemptWithOtherNumbersIsADeadLetterAndOneWithTheSameIsIgnored() {
    send(load(PUSHED, "a", 80L));
    clock.advance(Duration.ofMinutes(1));
    send(load(PUSHED, "a", 80L));
    send(load(PUSHED, "a", 0L));

    assertThat(measurements()).hasSize(1);
    assertThat(driver.read(TOPICS.deadLetters()))
        .singleElement()
        .satisfies(it -> assertThat(it.reason()).contains("total_rows 80", "total_rows 0"));
  }
}
