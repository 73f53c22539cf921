package io.plimsoll.wire.topics;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.verdicts.Breaches;
import io.plimsoll.core.verdicts.CheckResult;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Fits a reading or a verdict into one Kafka record, by cutting its longest lists, statements and
 * sentences first. Totals stay, and groups that were cut are known to be, so that a check which
 * compares them with their past errs rather than passes.
 */
public final class RecordTruncator {
  /** What a number and its framing take, beside a key. */
  private static final int PER_ITEM = 10;

  private static final int USUAL_SENTENCE = 400;
  private static final int SHORTEST_SENTENCE = 40;

  private final int characters;

  private RecordTruncator(int characters) {
    this.characters = characters;
  }

  public static <V> Codec<V> fitting(Codec<V> codec, BiFunction<RecordTruncator, V, V> truncate) {
    return fitting(codec, List.of(), truncate);
  }

  /** Before anything is cut, a verdict loses its details' trends, and then its details. */
  static Codec<Verdict> fittingVerdicts(Codec<Verdict> codec) {
    return fitting(
        codec,
        List.of(
            verdict ->
                withFindings(
                    verdict,
                    verdict.reading(),
                    it -> it.with(each(it.details(), Detail::withoutTrend))),
            verdict -> withFindings(verdict, verdict.reading(), it -> it.with(List.of()))),
        RecordTruncator::verdict);
  }

  private static <V> Codec<V> fitting(
      Codec<V> codec,
      List<UnaryOperator<V>> firstSteps,
      BiFunction<RecordTruncator, V, V> truncate) {
    return new Codec<>(
        value -> {
          byte[] bytes = codec.encode(value);
          V shorter = value;
          for (UnaryOperator<V> step : firstSteps) {
            if (bytes.length > Topic.MAX_RECORD_BYTES) {
              shorter = step.apply(shorter);
              bytes = codec.encode(shorter);
            }
          }
          for (int cap = Topic.MAX_RECORD_BYTES;
              bytes.length > Topic.MAX_RECORD_BYTES && cap > 0; ) {
            // As much less as the record is too long, and at least a fifth.
            cap = (int) (cap * Math.min(0.8, (double) Topic.MAX_RECORD_BYTES / bytes.length));
            shorter = truncate.apply(new RecordTruncator(cap), shorter);
            bytes = codec.encode(shorter);
          }
          return bytes;
        },
        codec.decoder());
  }

  Measurement measurement(Measurement it) {
    return it.with(reading(it.reading()));
  }

  private Verdict verdict(Verdict it) {
    return withFindings(it, summary(it.reading()), this::finding);
  }

  private static Verdict withFindings(Verdict it, Reading reading, UnaryOperator<Finding> change) {
    List<CheckResult> results =
        each(
            it.results(),
            result ->
                new CheckResult(
                    result.check(),
                    result.blocking(),
                    change.apply(result.finding()),
                    result.anomaly()));
    return new Verdict(it.scan(), it.businessDate(), reading, it.judgedAt(), it.quiet(), results);
  }

  public Reading reading(Reading reading) {
    return new Reading(
        reading.takenAt(),
        each(
            reading.values(),
            value ->
                value.with(breakdown(value.breakdown())).with(value.evidence().within(characters))),
        each(
            reading.gaps(),
            gap -> new Gap(gap.series(), gap.kind(), sentence(gap.reason()), gap.field())),
        reading.error());
  }

  /**
   * A verdict's findings repeat what its reading says of their series, so that goes before their
   * words.
   */
  private Reading summary(Reading reading) {
    return characters < USUAL_SENTENCE
        ? reading.restrictedTo(Set.of(Series.ROW_COUNT, Series.STALENESS))
        : reading;
  }

  private String sentence(String text) {
    int most = Math.max(SHORTEST_SENTENCE, characters);
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }

  private Breakdown breakdown(Breakdown it) {
    return new Breakdown(
        each(
            it.tallies(),
            tally ->
                new Breakdown.Tally(
                    tally.limits(), tally.count(), first(tally.worst(), GroupValue::key))),
        first(it.kept(), GroupValue::key));
  }

  private Finding finding(Finding it) {
    return it.with(
        sentence(it.message()),
        ifPresent(
            it.breaches(),
            all ->
                new Breaches(
                    all.count(),
                    all.judged(),
                    first(all.listed(), Breaches.Breach::key),
                    first(all.newest(), Breaches.Breach::key))),
        it.evidence().within(characters));
  }

  private <T> List<T> first(List<T> items, Function<T, String> key) {
    int left = characters;
    for (int index = 0; index < items.size(); index++) {
      left -= key.apply(items.get(index)).length() + PER_ITEM;
      if (left < 0) {
        return items.subList(0, index);
      }
    }
    return items;
  }
}
