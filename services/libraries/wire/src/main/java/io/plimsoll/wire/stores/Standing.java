package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.wire.avro.CheckStandingState;
import io.plimsoll.wire.avro.StandingsState;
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
public record Standing(
    long checkId, Instant lastJudgedAt, Revision monitorRevision, @Nullable Long openAnomalyId) {
  /** A container's standings are stored together: a scan reads and writes them all. */
  public static final Codec<List<Standing>> CODEC =
      AvroCodecs.singleObject(StandingsState.class)
          .mapped(
              standings -> new StandingsState(each(standings, Standing::toAvro)),
              state -> each(state.getChecks(), Standing::fromAvro));

  public static Standing unjudged(long checkId) {
    return new Standing(checkId, Instant.EPOCH, Revision.NONE, null);
  }

  public Standing afterJudging(Instant takenAt, Revision revision) {
    return new Standing(
        checkId,
        takenAt.isAfter(lastJudgedAt) ? takenAt : lastJudgedAt,
        revision.isAfter(monitorRevision) ? revision : monitorRevision,
        openAnomalyId);
  }

  public Standing with(Anomaly anomaly) {
    return new Standing(
        checkId, lastJudgedAt, monitorRevision, anomaly.status().isOpen() ? anomaly.id() : null);
  }

  private CheckStandingState toAvro() {
    return new CheckStandingState(checkId, lastJudgedAt, monitorRevision.number(), openAnomalyId);
  }

  private static Standing fromAvro(CheckStandingState state) {
    return new Standing(
        state.getCheckId(),
        state.getLastJudgedAt(),
        new Revision(state.getMonitorRevision()),
        state.getOpenAnomalyId());
  }
}
