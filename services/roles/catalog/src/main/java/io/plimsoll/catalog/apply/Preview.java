package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.core.containers.ContainerName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an apply would do, worked out without holding a lock.
 *
 * @param newlyCovered the datastores to sync first
 * @param isSmall whether it fits in one short transaction
 */
record Preview(
    List<Target> targets,
    List<String> newlyCovered,
    List<String> warnings,
    AddedSql addedSql,
    boolean isSmall) {

  static Preview of(Ledger ledger, Transcriber transcriber, Transcriber.Plan plan) {
    List<Target> targets =
        plan.names().stream().map(name -> plan.targets().peek(ledger.handle(), name)).toList();
    int checksToUnlink =
        transcriber.templatePruning(ledger).withdrawn(plan.templates().names()).stream()
            .mapToInt(it -> new CheckRows(ledger.handle()).madeFrom(it.id(), Pass.SLICE + 1).size())
            .sum();
    return new Preview(
        targets,
        transcriber.newlyCovered(ledger, plan),
        Warnings.ofPatterns(ledger.handle(), plan.entries(), targets),
        AddedSql.of(ledger.handle(), plan, targets),
        targets.stream().mapToInt(Target::size).sum() + checksToUnlink <= Pass.SLICE);
  }

  /**
   * One container of each {@link Target#shape}: that with the longest name, whose monitor is the
   * largest.
   */
  List<ContainerName> samples() {
    Map<Object, ContainerName> byShape = new LinkedHashMap<>();
    for (Target target : targets) {
      byShape.merge(
          target.shape(),
          target.name(),
          (one, other) -> other.name().length() > one.name().length() ? other : one);
    }
    return List.copyOf(byShape.values());
  }
}
