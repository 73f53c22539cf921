package io.plimsoll.core.verdicts;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Judges each group or time segment of a series. The worst decides. */
record GroupEvaluation(Assertion assertion, MeasuredValue measured, GroupSentences sentences) {

  /** Against fixed limits, for which the reading has already counted the breaches. */
  Finding byTallies() {
    long judged = measured.decimal().longValue();
    if (judged == 0) {
      return Finding.notAsserted(measured, assertion.widestLimits(), sentences.nothingToJudge());
    }
    if (assertion.limits().stream()
        .anyMatch(limits -> measured.breakdown().tallyOf(limits).isEmpty())) {
      return Finding.unjudged(
          Outcome.ERROR,
          measured,
          assertion.widestLimits(),
          "The reading was not taken for this check's limits.");
    }
    Outcome outcome = LimitComparison.outcomeOf(assertion, limits -> tallyOf(limits).count() > 0);
    Breakdown.Tally tally = tallyOf(LimitComparison.limitsBehind(outcome, assertion));
    List<GroupValue> newest =
        assertion.series().segments() == null ? List.of() : measured.breakdown().kept();
    return finding(
        outcome, new Breaches(tally.count(), judged, shown(tally.worst()), shown(newest)));
  }

  private static List<Breaches.Breach> shown(List<GroupValue> parts) {
    return parts.stream()
        .map(
            part ->
                new Breaches.Breach(
                    part.key(), part.value().toDecimal(), null, part.value().toDecimal()))
        .toList();
  }

  /** Each group against its own past. One that has vanished, or is new, is counted from or to 0. */
  Finding against(List<Baseline.Lookup> lookups, History history) {
    Metric metric = assertion.series().metric();
    GroupValues now = measured.groups();
    Map<Day, GroupValues> past = new LinkedHashMap<>();
    lookups.stream()
        .flatMap(lookup -> lookup.days().stream())
        .forEach(
            day ->
                history.groups(assertion.series(), day.date()).ifPresent(it -> past.put(day, it)));
    Set<String> keys = new LinkedHashSet<>(now.values().keySet());
    past.values().forEach(groups -> keys.addAll(groups.values().keySet()));

    Map<String, LimitComparison> judged = new LinkedHashMap<>();
    for (String key : keys) {
      Function<Day, Optional<Ratio>> valueOn =
          day -> Optional.ofNullable(past.get(day)).flatMap(groups -> groups.valueOf(key, metric));
      now.valueOf(key, metric)
          .flatMap(
              value ->
                  LimitComparison.worst(assertion, value, lookups, lookup -> lookup.mean(valueOn)))
          .ifPresent(limitComparison -> judged.put(key, limitComparison));
    }
    Outcome outcome =
        judged.values().stream()
            .map(LimitComparison::outcome)
            .max(Comparator.naturalOrder())
            .orElse(Outcome.NOT_ASSERTED);
    if (!outcome.isAnomalous() && !now.whole()) {
      return Finding.unjudged(
          Outcome.ERROR, measured, assertion.widestLimits(), sentences.tooManyToCompare());
    }
    if (judged.isEmpty()) {
      return Finding.notAsserted(measured, assertion.widestLimits(), sentences.nothingToCompare());
    }
    Finding finding = finding(outcome, breaches(judged, outcome));
    long unjudged =
        measured.decimal().longValue()
            - now.values().keySet().stream().filter(judged::containsKey).count();
    return unjudged == 0 ? finding : finding.withNote(GroupSentences.notCompared(unjudged));
  }

  private static Breaches breaches(Map<String, LimitComparison> judged, Outcome outcome) {
    List<Map.Entry<String, LimitComparison>> broken =
        judged.entrySet().stream()
            .filter(it -> outcome.isAnomalous() && it.getValue().outcome() == outcome)
            .sorted(Map.Entry.comparingByValue(LimitComparison.BY_SEVERITY.reversed()))
            .toList();
    return new Breaches(
        broken.size(),
        judged.size(),
        broken.stream()
            .limit(Breakdown.MAX_LISTED)
            .map(
                it ->
                    new Breaches.Breach(
                        it.getKey(),
                        it.getValue().observed().toDecimal(),
                        it.getValue().shownBaseline(),
                        it.getValue().shownValue()))
            .toList());
  }

  private Finding finding(Outcome outcome, Breaches breaches) {
    Range limits = LimitComparison.limitsBehind(outcome, assertion);
    return new Finding(
        outcome,
        measured.decimal(),
        measured.source(),
        null,
        breaches.share().toDecimal(),
        limits,
        sentences.judged(breaches, limits),
        breaches,
        measured.evidence());
  }

  private Breakdown.Tally tallyOf(Range limits) {
    return measured.breakdown().tallyOf(limits).orElseThrow();
  }
}
