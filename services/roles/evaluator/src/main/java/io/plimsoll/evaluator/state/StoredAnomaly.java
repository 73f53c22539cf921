package io.plimsoll.evaluator.state;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.evaluator.avro.AnomalyState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.AnomalyMapping;
import java.time.Instant;
import java.util.List;

/**
 * An anomaly in the evaluator's store.
 *
 * @param triageIds the latest decisions applied to it, so that one delivered twice is applied once
 */
public record StoredAnomaly(Anomaly anomaly, Instant changedAt, List<String> triageIds) {
  public static final Codec<StoredAnomaly> CODEC =
      AvroCodecs.singleObject(AnomalyState.class)
          .mapped(
              kept ->
                  new AnomalyState(
                      AnomalyMapping.toAvro(kept.anomaly), kept.changedAt, kept.triageIds),
              state ->
                  new StoredAnomaly(
                      AnomalyMapping.fromAvro(state.getAnomaly()),
                      state.getChangedAt(),
                      List.copyOf(state.getTriageIds())));
}
