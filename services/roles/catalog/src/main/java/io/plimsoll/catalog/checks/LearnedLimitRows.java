package io.plimsoll.catalog.checks;

import io.plimsoll.catalog.anomalies.AnomalyRows;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.learning.managed.DatedLimits;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.learning.managed.ManagedChecks;
import io.plimsoll.wire.mappings.LearningMapping;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * The SQL of learned limits. They are kept beside their checks, so that learning makes no revision.
 */
public record LearnedLimitRows(Handle handle) {
  public record OfContainer(long containerId, LearnedLimits limits) {}

  public void save(long containerId, LearnedLimits limits) {
    handle.execute(
        """
        INSERT INTO learned_limits (container_id, learner, limits) VALUES (?, ?, ?)
        ON CONFLICT (container_id, learner) DO UPDATE SET limits = excluded.limits
        """,
        containerId,
        limits.learner().label(),
        LearningMapping.CODEC.encode(limits));
  }

  public List<OfContainer> withoutActiveCheck() {
    return handle
        .select(
            """
            SELECT container_id, limits FROM learned_limits l WHERE NOT EXISTS (
              SELECT 1 FROM checks c WHERE c.container_id = l.container_id AND c.learner = l.learner AND c.status = 'Active')
            """)
        .map(
            (row, context) ->
                new OfContainer(row.getLong(1), LearningMapping.CODEC.decode(row.getBytes(2))))
        .list();
  }

  /** The check with the limits by which it would be judged today, if it is AI Managed. */
  StoredCheck asShown(StoredCheck check, LocalDate today) {
    ManagedCheckKind learner = check.learner();
    if (learner == null) {
      return check;
    }
    return new AnomalyRows(handle)
        .limitsOfOpen(check.containerId(), check.id())
        .or(
            () ->
                find(check.containerId(), learner)
                    .flatMap(limits -> limits.dayLimitsFor(today))
                    .map(DatedLimits::widest))
        .map(limits -> check.with(check.spec().with(ManagedChecks.rule(learner, limits))))
        .orElse(check);
  }

  private Optional<LearnedLimits> find(long containerId, ManagedCheckKind learner) {
    return handle
        .select(
            "SELECT limits FROM learned_limits WHERE container_id = ? AND learner = ?",
            containerId,
            learner.label())
        .map((row, context) -> LearningMapping.CODEC.decode(row.getBytes(1)))
        .findOne();
  }
}
