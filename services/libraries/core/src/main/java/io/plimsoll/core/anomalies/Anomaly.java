package io.plimsoll.core.anomalies;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.Ids;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Outcome;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check's run of warned or failed verdicts.
 *
 * @param version grows by one with each event
 * @param severity the worst outcome so far
 * @param latest the occurrence whose reading was taken last
 */
public record Anomaly(
    long id,
    int version,
    AnomalyStatus status,
    Outcome severity,
    long occurrences,
    Instant openedAt,
    Occurrence latest,
    List<String> tags,
    @Nullable Long assigneeId) {

  public Anomaly {
    tags = List.copyOf(tags);
  }

  static Anomaly opened(Check check, Occurrence first) {
    return new Anomaly(
        idOf(first),
        1,
        AnomalyStatus.ACTIVE,
        first.finding().outcome(),
        1,
        first.takenAt(),
        first,
        check.tags(),
        check.defaultAssigneeId());
  }

  public ContainerName container() {
    return latest.scan().container();
  }

  Anomaly recurred(Occurrence again) {
    return new Anomaly(
        id,
        version + 1,
        status,
        Collections.max(List.of(severity, again.finding().outcome())),
        occurrences + 1,
        Collections.min(List.of(openedAt, again.takenAt())),
        again.takenAt().isBefore(latest.takenAt()) ? latest : again,
        tags,
        assigneeId);
  }

  Anomaly moved(AnomalyStatus next, @Nullable Long nextAssigneeId) {
    return new Anomaly(
        id, version + 1, next, severity, occurrences, openedAt, latest, tags, nextAssigneeId);
  }

  /** Derived from its cause, so that a replay gives the same anomaly the same id. */
  private static long idOf(Occurrence first) {
    Scan scan = first.scan();
    return Ids.of(scan.container(), scan.identity(), scan.attempt() + " " + first.check().id());
  }
}
