package io.plimsoll.catalog.apply.plan;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.edits.CheckEdits;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.yaml.SourcePosition;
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
public record DesiredContainer(
    ContainerName name,
    @Nullable StoredContainer existing,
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
  public record Step(
      @Nullable StoredCheck before,
      CheckSpec after,
      SourcePosition origin,
      DeclarationRows.@Nullable Claim claimed,
      DeclarationRows.@Nullable Claim claim) {
    /** A check that is declared as archived need not exist. */
    public boolean changes() {
      return before == null ? !after.status().isArchived() : !before.spec().equals(after);
    }

    public boolean archives() {
      return before != null && !before.spec().status().isArchived() && after.status().isArchived();
    }

    public Permission needs() {
      return before == null
          ? CheckEdits.neededFor(after)
          : CheckEdits.neededFor(before.spec(), after);
    }
  }

  /** Equal for two containers that accept or refuse their targets alike. */
  public Object shape() {
    return List.of(
        name.datastore(),
        existing == null,
        settingsBefore(),
        settings,
        checks.stream().map(it -> List.of(it.spec(), it.comparisonLocked())).toList(),
        steps.stream().map(Step::after).toList());
  }

  /** How many changes it reports, which is a measure of the work. */
  public int size() {
    return 1 + steps.size();
  }

  public ContainerSettings settingsBefore() {
    return existing == null ? ContainerSettings.DEFAULT : existing.settings();
  }

  /**
   * Runs a step, and gives whatever it refuses a line, and the container's name unless the line has
   * that.
   */
  public <T> T at(SourcePosition place, Supplier<T> step) {
    boolean inOwnEntry =
        entry != null
            && Objects.equals(place.document(), entry.origin().document())
            && place.path().startsWith(entry.origin().path());
    return inOwnEntry ? place.at(step) : place.at(name.toString(), step);
  }
}
