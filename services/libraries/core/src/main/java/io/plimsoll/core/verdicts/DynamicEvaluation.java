package io.plimsoll.core.verdicts;

import static java.util.Comparator.comparing;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.core.learning.training.TrainingStep;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds a value, or each group's, against the band that the adaptive learner forecasts for it. */
final class DynamicEvaluation {
  static final String NOT_LEARNED =
      "Its limits were not learned in time. See whether the inference service is running.";

  private final Series series;
  private final Measurement measurement;
  private final MeasuredValue measured;
  private final History history;
  private final MetricKind kind;
  private final ValueSentences sentences;
  private final GroupSentences groupSentences;

  DynamicEvaluation(ValueSentences sentences, Measurement measurement, History history) {
    this.series = sentences.assertion().series();
    this.measurement = measurement;
    this.measured = sentences.measured();
    this.history = history;
    this.kind = MetricKind.of(series.metric());
    this.sentences = sentences;
    this.groupSentences = sentences.ofParts();
  }

  Finding finding(@Nullable SeriesForecast forecast) {
    Finding finding = against(forecast);
    boolean wouldAlarm = forecast == null || finding.outcome().isAnomalous();
    return wouldAlarm && measurement.isQuiet()
        ? finding
            .notAsserted()
            .withNote("This is a quiet period, to which learned limits do not apply.")
        : finding;
  }

  private Finding against(@Nullable SeriesForecast forecast) {
    if (forecast instanceof SeriesForecast.OfWhole whole) {
      return ofWhole(whole);
    }
    if (forecast instanceof SeriesForecast.OfGroups groups) {
      return series.hasParts() ? ofGroups(groups) : tooEarly(Forecast.HISTORY_DAYS);
    }
    return Finding.unjudged(Outcome.ERROR, measured, null, NOT_LEARNED);
  }

  private Finding ofWhole(SeriesForecast.OfWhole learned) {
    Forecast forecast =
        learned.at(
            measurement.businessDate(),
            measurement.businessCalendar().timeOf(measurement.reading().takenAt()));
    if (!(forecast instanceof Forecast.Band exact)) {
      return tooEarly(((Forecast.TooEarly) forecast).daysNeeded());
    }
    RoundedBand band = RoundedBand.of(exact.limitsFor(measured.decimal().doubleValue()), kind);
    return new Finding(
        band.accepts(measured.value()) ? Outcome.PASSED : Outcome.FAILED,
        measured.decimal(),
        measured.source(),
        band.expected(),
        measured.decimal(),
        band.limits(),
        sentences.forecast(previousValue(learned), band),
        null,
        measured.evidence());
  }

  /**
   * A daily table's second reading of a date is a rerun, and is described against the date before.
   */
  private Ratio previousValue(SeriesForecast.OfWhole learned) {
    Ratio latest = Ratio.of(BigDecimal.valueOf(learned.latest().value()));
    if (learned.latest().day().isBefore(measurement.businessDate())
        || learned.horizon().intraday() != null) {
      return latest;
    }
    return history
        .newestBefore(series, measurement.moment().day(Calendar.BUSINESS_DATE))
        .flatMap(day -> history.window(series, day))
        .map(window -> window.last().value())
        .orElse(latest);
  }

  /** A group that had rows on the date before and has none now is judged too, as a count of 0. */
  private Finding ofGroups(SeriesForecast.OfGroups learned) {
    GroupValues now = measured.groups();
    if (!now.whole() || now.values().size() > TrainingStep.MAX_GROUPS) {
      return Finding.unjudged(
          Outcome.ERROR, measured, null, groupSentences.tooManyToLearn(TrainingStep.MAX_GROUPS));
    }
    Set<String> keys = new LinkedHashSet<>(now.values().keySet());
    history
        .newestBefore(series, measurement.moment().day(Calendar.BUSINESS_DATE))
        .flatMap(day -> history.groups(series, day.date()))
        .ifPresent(
            before ->
                before.values().keySet().stream()
                    .limit(TrainingStep.MAX_GROUPS)
                    .forEach(keys::add));
    keys.removeIf(key -> now.valueOf(key, series.metric()).isEmpty());

    Map<String, RoundedBand> bands = new LinkedHashMap<>();
    int daysNeeded = Integer.MAX_VALUE;
    Function<String, Ratio> valueOf = key -> now.valueOf(key, series.metric()).orElseThrow();
    for (String key : keys) {
      Forecast forecast = learned.of(key, measurement.businessDate());
      if (forecast instanceof Forecast.Band exact) {
        bands.put(key, RoundedBand.of(exact, kind));
      } else {
        daysNeeded = Math.min(daysNeeded, ((Forecast.TooEarly) forecast).daysNeeded());
      }
    }
    if (bands.isEmpty()) {
      return keys.isEmpty()
          ? Finding.notAsserted(measured, null, groupSentences.nothingToJudge())
          : tooEarly(daysNeeded);
    }
    Finding finding = judged(bands, valueOf);
    return bands.size() == keys.size()
        ? finding
        : finding.withNote(GroupSentences.notLearned(keys.size() - bands.size()));
  }

  private Finding judged(Map<String, RoundedBand> bands, Function<String, Ratio> valueOf) {
    List<Map.Entry<String, RoundedBand>> broken =
        bands.entrySet().stream()
            .filter(it -> !it.getValue().accepts(valueOf.apply(it.getKey())))
            .sorted(
                comparing(
                    it -> it.getValue().limits().excess(valueOf.apply(it.getKey())),
                    Comparator.reverseOrder()))
            .toList();
    List<Breaches.Breach> listed = new ArrayList<>();
    for (Map.Entry<String, RoundedBand> group :
        broken.subList(0, Math.min(broken.size(), Breakdown.MAX_LISTED))) {
      BigDecimal value = valueOf.apply(group.getKey()).toDecimal();
      listed.add(new Breaches.Breach(group.getKey(), value, group.getValue().expected(), value));
    }
    Breaches breaches = new Breaches(broken.size(), bands.size(), listed);
    return new Finding(
        broken.isEmpty() ? Outcome.PASSED : Outcome.FAILED,
        measured.decimal(),
        measured.source(),
        null,
        breaches.share().toDecimal(),
        null,
        groupSentences.forecast(breaches),
        breaches,
        measured.evidence());
  }

  private Finding tooEarly(int daysNeeded) {
    return Finding.notAsserted(measured, null, sentences.tooEarly(daysNeeded));
  }
}
