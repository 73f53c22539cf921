package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.evaluator.avro.StoredCheckState;
import io.plimsoll.evaluator.avro.StoredCheckStates;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one check stands.
 *
 * @param lastJudgedAt when the newest reading that it has judged was taken
 * @param monitorRevision the newest revision at which it is known to have been Active
 */
public record CheckState(
    long checkId, Instant lastJudgedAt, Revision monitorRevision, @Nullable Long openAnomalyId) {
  /** A container's check states are stored together: a scan reads and writes them all. */
  public static final Codec<List<CheckState>> CODEC =
      AvroCodecs.singleObject(StoredCheckStates.class)
          .mapped(
              standings -> new StoredCheckStates(each(standings, CheckState::toAvro)),
              state -> each(state.getChecks(), CheckState::fromAvro));

  public static CheckState unjudged(long checkId) {
    return new CheckState(checkId, Instant.EPOCH, Revision.NONE, null);
  }

  public CheckState afterJudging(Instant takenAt, Revision revision) {
    return new CheckState(
        checkId,
        takenAt.isAfter(lastJudgedAt) ? takenAt : lastJudgedAt,
        revision.isAfter(monitorRevision) ? revision : monitorRevision,
        openAnomalyId);
  }

  public CheckState with(Anomaly anomaly) {
    return new CheckState(
        checkId, lastJudgedAt, monitorRevision, anomaly.status().isOpen() ? anomaly.id() : null);
  }

  private StoredCheckState toAvro() {
    return new StoredCheckState(checkId, lastJudgedAt, monitorRevision.number(), openAnomalyId);
  }

  private static CheckState fromAvro(StoredCheckState state) {
    return new CheckState(
        state.getCheckId(),
        state.getLastJudgedAt(),
        new Revision(state.getMonitorRevision()),
        state.getOpenAnomalyId());
  }
}
