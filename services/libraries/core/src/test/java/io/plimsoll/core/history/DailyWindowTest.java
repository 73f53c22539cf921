package io.plimsoll.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class DailyWindowTest {
  @Property(seed = "1", tries = 200)
  void theOrderOfArrivalChangesNoWindow(
      @ForAll @Size(min = 1, max = 20) List<@LongRange(max = Long.MAX_VALUE) Long> counts,
      @ForAll Random random) {
    List<Sample> samples = new ArrayList<>();
    counts.forEach(
        count ->
            samples.add(
                new Sample(
                    "load:" + samples.size(), Instant.ofEpochSecond(count % 3), Ratio.of(count))));
    DailyWindow inOrder = fold(samples);

    Collections.shuffle(samples, random);

    assertThat(fold(samples)).isEqualTo(inOrder);
    assertThat(inOrder.average().times(Ratio.of(counts.size())).compareWith(inOrder.sum()))
        .isZero();
  }

  private static DailyWindow fold(List<Sample> samples) {
    DailyWindow window = DailyWindow.of(samples.get(0));
    for (Sample sample : samples.subList(1, samples.size())) {
      window = window.with(sample);
    }
    return window;
  }
}
