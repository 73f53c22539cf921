package io.plimsoll.inference;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.core.learning.training.SeriesModel;
import io.plimsoll.core.learning.training.TrainingStep;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ModelCodecTest {
  private static final LocalDate FIRST = LocalDate.parse("2026-01-05");

  private final ModelCodec codec = new ModelCodec();

  @Test
  void aModelThatIsStoredAfterEveryStepForecastsAsOneThatNeverWas() {
    Random random = new Random(5);
    SeriesModel kept = SeriesModel.untrained(MetricKind.COUNT);
    SeriesModel stored = kept;
    double rows = 0;
    for (int hour = 0; hour < 70 * 24; hour += 3) {
      rows += random.nextInt(25) == 0 ? random.nextInt(2) * 900 : 300 + random.nextInt(30);
      ReadingLabel mark =
          random.nextInt(20) == 0
              ? List.of(ReadingLabel.values()).get(random.nextInt(4))
              : ReadingLabel.NONE;
      LocalDate date = FIRST.plusDays(hour / 24);
      TrainingStep step =
          new TrainingStep(
              date,
              LocalTime.of(hour % 24, 0),
              mark,
              Map.of(TrainingStep.WHOLE, rows),
              TrainingStep.Absent.UNKNOWN);
      kept = kept.after(step);
      stored = codec.decode(codec.encode(stored.after(step))).orElseThrow();

      DateRange dates = SeriesForecast.datesFrom(date, Series.ROW_COUNT);
      assertThat(stored.forecast(dates, Sensitivity.DEFAULT))
          .isEqualTo(kept.forecast(dates, Sensitivity.DEFAULT));
    }
    assertThat(codec.encode(stored)).hasSizeLessThan(8 * 1024);
  }

  @Test
  void bytesOfAnotherLearnerAreNoModel() {
    byte[] bytes = codec.encode(SeriesModel.untrained(MetricKind.COUNT));
    bytes[0]++;

    assertThat(codec.decode(bytes)).isEmpty();
  }
}
