package io.plimsoll.catalog.ingestion;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.catalog.checks.CheckRevision;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.LearnedLimitRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.MonitorPublisher;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.learning.managed.DatedLimits;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.learning.managed.ManagedChecks;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates AI Managed checks when limits for them arrive, if the rules allow it. */
public final class ManagedCheckCreator {
  private static final Logger LOG = LoggerFactory.getLogger(ManagedCheckCreator.class);
  private static final String ACTOR = "inference";

  private final MonitorPublisher monitors;
  private final Clock clock;

  public ManagedCheckCreator(MonitorPublisher monitors, Clock clock) {
    this.monitors = monitors;
    this.clock = clock;
  }

  public void onLimits(Handle handle, long containerId, LearnedLimits limits) {
    new LearnedLimitRows(handle).save(containerId, limits);
    createIfAllowed(handle, containerId, limits);
  }

  /**
   * Limits that were learned from today's count become usable at midnight, when no record arrives
   * to say so.
   */
  public void onNewDay(Handle handle) {
    new LearnedLimitRows(handle)
        .withoutActiveCheck()
        .forEach(unused -> createIfAllowed(handle, unused.containerId(), unused.limits()));
  }

  private void createIfAllowed(Handle handle, long containerId, LearnedLimits limits) {
    Instant now = Instant.ofEpochMilli(clock.millis());
    LocalDate today = LocalDate.ofInstant(now, UTC);
    ManagedCheckKind learner = limits.learner();
    Optional<DatedLimits> dayLimits = limits.dayLimitsFor(today);
    if (dayLimits.isEmpty()) {
      return;
    }
    ContainerSettings settings =
        new ContainerRows(handle).lock(containerId).orElseThrow().settings();
    CheckRows rows = new CheckRows(handle);
    List<StoredCheck> checks = rows.all(containerId);
    if (!settings.trackingOf(learner.series()).learnsChecks()
        || checks.stream().anyMatch(check -> preventsCreation(check, learner, today))) {
      return;
    }
    String name = Checks.unusedName(checks, "ai-" + learner.label());
    CheckSpec spec =
        new CheckSpec(
            name,
            ManagedChecks.rule(learner, dayLimits.get().widest()),
            CheckStatus.ACTIVE,
            false,
            null,
            List.of(),
            Map.of(),
            null,
            null,
            null);
    handle.savepoint("before_ai_check");
    try {
      rows.insert(
          containerId,
          spec,
          learner,
          CheckRevision.between(null, spec, Revision.NONE.next(), ACTOR, now));
      Checks.requireRoom(rows, containerId);
      monitors.publish(handle, containerId);
      handle.releaseSavepoint("before_ai_check");
    } catch (InvalidInputException full) {
      handle.rollbackToSavepoint("before_ai_check");
      LOG.warn("{} has no room for the check {}", limits.container(), name);
    }
  }

  /**
   * Someone's own check, or an AI Managed one that was found Invalid. A Discarded one may return,
   * but not the same day.
   */
  private static boolean preventsCreation(
      StoredCheck check, ManagedCheckKind learner, LocalDate today) {
    return switch (check.spec().status()) {
      case ACTIVE, DRAFT -> ManagedChecks.isCoveredBy(learner, check.spec().rule());
      case INVALID -> check.learner() == learner;
      case DISCARDED ->
          check.learner() == learner
              && !LocalDate.ofInstant(check.updatedAt(), UTC).isBefore(today);
    };
  }
}
