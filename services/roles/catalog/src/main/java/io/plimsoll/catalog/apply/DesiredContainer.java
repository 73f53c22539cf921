package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.CheckEdits;
import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one container is to become.
 *
 * @param existing null if it is not registered yet
 * @param entry its own entry, if the files have one
 * @param origin of the narrowest entry that covers it
 * @param checks all that it has so far
 */
record DesiredContainer(
    ContainerName name,
    @Nullable Container existing,
    ContainerSettings settings,
    @Nullable Declaration entry,
    SourcePosition origin,
    List<StoredCheck> checks,
    List<Step> steps) {
  /**
   * What one of its checks is to become.
   *
   * @param claimed what declared it so far
   * @param claim what declares it from now on; null if it is pruned
   */
  record Step(
      @Nullable StoredCheck before,
      CheckSpec after,
      SourcePosition origin,
      DeclarationRows.@Nullable Claim claimed,
      DeclarationRows.@Nullable Claim claim) {
    /** A check that is declared as archived need not exist. */
    boolean changes() {
      return before == null ? !after.status().isArchived() : !before.spec().equals(after);
    }

    boolean archives() {
      return before != null && !before.spec().status().isArchived() && after.status().isArchived();
    }

    Permission needs() {
      return before == null
          ? CheckEdits.neededFor(after)
          : CheckEdits.neededFor(before.spec(), after);
    }
  }

  /** Equal for two containers that accept or refuse their targets alike. */
  Object shape() {
    return List.of(
        name.datastore(),
        existing == null,
        settingsBefore(),
        settings,
        checks.stream().map(it -> List.of(it.spec(), it.comparisonLocked())).toList(),
        steps.stream().map(Step::after).toList());
  }

  /** How many changes it reports, which is a measure of the work. */
  int size() {
    return 1 + steps.size();
  }

  ContainerSettings settingsBefore() {
    return existing == null ? ContainerSettings.DEFAULT : existing.settings();
  }

  /**
   * Runs a step, and gives whatever it refuses a line, and the container's name unless the line has
   * that.
   */
  <T> T at(SourcePosition place, Supplier<T> step) {
    boolean inOwnEntry =
        entry != null
            && Objects.equals(place.document(), entry.origin().document())
            && place.path().startsWith(entry.origin().path());
    return inOwnEntry ? place.at(step) : place.at(name.toString(), step);
  }
}
