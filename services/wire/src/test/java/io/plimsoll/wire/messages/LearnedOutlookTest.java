package io.plimsoll.wire.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.adaptive.Mark;
import io.plimsoll.core.adaptive.MetricKind;
import io.plimsoll.core.adaptive.Observation;
import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.forecasts.Study;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LearnedOutlookTest {
  @Test
  void aStudyAndItsOutlookOfAFewKilobytesCrossTheWireWhole() {
    List<Observation> hourly =
        IntStream.range(0, 30 * 24)
            .mapToObj(
                hour ->
                    new Observation(
                        LocalDate.parse("2026-03-01").plusDays(hour / 24),
                        LocalTime.of(hour % 24, 5),
                        100.0 * hour + hour % 7,
                        hour == 9 ? Mark.QUIET : Mark.NONE))
            .toList();
    StudyRequest request =
        new StudyRequest(
            new ContainerName("lake", "t"),
            4,
            new Study(MetricKind.COUNT, Sensitivity.DEFAULT, hourly));
    LearnedOutlook learned = LearnedOutlook.answering(request, Instant.EPOCH);
    byte[] bytes = LearnedOutlook.CODEC.encode(learned);

    assertThat(StudyRequest.CODEC.decode(StudyRequest.CODEC.encode(request))).isEqualTo(request);
    assertThat(learned.outlook().pace()).isNotNull();
    assertThat(LearnedOutlook.CODEC.decode(bytes)).isEqualTo(learned);
    assertThat(bytes).hasSizeLessThan(4096);
  }
}
