package io.plimsoll.catalog.checks;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.rules.Rule;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A check in the catalog.
 *
 * @param learner set while it is AI Managed
 * @param comparisonLocked whether a scan has included it
 */
public record StoredCheck(
    long id,
    long containerId,
    ContainerName container,
    Revision revision,
    CheckSpec spec,
    @Nullable ManagedCheckKind learner,
    boolean comparisonLocked,
    Instant createdAt,
    Instant updatedAt) {

  public Check toCheck() {
    return spec.toCheck(id, revision, learner);
  }

  /** Whether its lock lets it take on this rule. */
  public boolean canBecome(Rule rule) {
    return !comparisonLocked
        || (rule.type() == spec.rule().type()
            && rule.lockedComparison().equals(spec.rule().lockedComparison()));
  }

  StoredCheck with(CheckSpec other) {
    return new StoredCheck(
        id,
        containerId,
        container,
        revision,
        other,
        learner,
        comparisonLocked,
        createdAt,
        updatedAt);
  }
}
