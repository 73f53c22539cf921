package io.plimsoll.wire.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.core.learning.training.SeriesModel;
import io.plimsoll.core.learning.training.TrainingStep;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearnedForecastTest {
  private static final LocalDate MISSED = LocalDate.of(2024, 3, 12);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRepairOfAMissedLoadStillPassesAfterTheTrip(boolean grouped) {
    long group = grouped ? TrainingStep.idOf("north") : TrainingStep.WHOLE;
    SeriesModel model = SeriesModel.untrained(MetricKind.COUNT);
    double total = 100_000;
    for (LocalDate day : MISSED.minusDays(30).datesUntil(MISSED.plusDays(1)).toList()) {
      total += day.equals(MISSED) ? 0 : 1_000;
      model =
          model.after(
              new TrainingStep(
                  day,
                  LocalTime.NOON,
                  ReadingLabel.NONE,
                  Map.of(group, total),
                  TrainingStep.Absent.UNKNOWN));
    }
    LocalDate next = MISSED.plusDays(1);
    LearnedForecast sent =
        new LearnedForecast(
            "rows",
            Sensitivity.DEFAULT,
            1,
            model.forecast(new DateRange(next, next.plusDays(3)), Sensitivity.DEFAULT));

    LearnedForecast received = LearnedForecast.CODEC.decode(LearnedForecast.CODEC.encode(sent));

    assertThat(received).isEqualTo(sent);
    Forecast.Band band =
        (Forecast.Band)
            (received.forecast() instanceof SeriesForecast.OfGroups groups
                ? groups.of("north", next)
                : ((SeriesForecast.OfWhole) received.forecast()).at(next, LocalTime.NOON));
    assertThat(band.contains(total + 2_000)).isTrue();
    assertThat(band.contains(total + 1_500)).isFalse();
  }
}
