package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.operations.Confirmations;
import io.plimsoll.catalog.operations.Vetting;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.input.InvalidInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tries targets on their datastores before they are applied. It blocks, so no transaction may be
 * open.
 */
public final class Rehearsal {
  private final Confirmations confirmations;
  private final Vetting vetting;
  private final Datastores datastores;

  public Rehearsal(Confirmations confirmations, Vetting vetting, Datastores datastores) {
    this.confirmations = confirmations;
    this.vetting = vetting;
    this.datastores = datastores;
  }

  /**
   * Takes the confirming readings, and refuses a setting whose reading fails. What only a pattern
   * covers is not read: that would count every table of a warehouse, and one broken view would keep
   * all the others out.
   */
  Map<ContainerName, Description> confirm(List<Target> targets) {
    List<Target> named = targets.stream().filter(it -> it.entry() != null).toList();
    Map<ContainerName, Confirmations.Result> results =
        confirmations.take(
            named.stream()
                .map(
                    it ->
                        new Confirmations.Change(
                            it.name(), it.settingsBefore(), it.settings(), false))
                .toList());
    Map<ContainerName, Description> found = new HashMap<>();
    for (Target target : named) {
      Confirmations.Result result = results.get(target.name());
      if (result != null) {
        found.put(target.name(), target.origin().at(result::orRefuse));
      }
    }
    return found;
  }

  /** Has the new and changed checks vetted, and refuses one that is written wrongly. */
  List<String> warningsOf(List<Target> targets) {
    Vetting.Report vetted =
        vetting.vet(
            targets.stream()
                .flatMap(
                    target ->
                        target.steps().stream()
                            .map(
                                step ->
                                    new Vetting.Candidate(
                                        target.name(),
                                        target.settings(),
                                        Optional.ofNullable(step.before())
                                            .map(StoredCheck::spec)
                                            .orElse(null),
                                        step.after())))
                .toList());
    Warnings warnings = new Warnings();
    for (Target target : targets) {
      Optional.ofNullable(datastores.kinds().get(target.name().datastore()))
          .ifPresent(kind -> warnings.addIdle(target, kind));
      for (Target.Step step : target.steps()) {
        step.origin()
            .at(() -> warningOrRefusal(vetted, target, step, targets))
            .ifPresent(it -> warnings.add(target.name(), it));
      }
    }
    return warnings.sentences();
  }

  /**
   * A pattern's check is refused with all the containers that it does not fit, so that one edit can
   * exclude them.
   */
  private static Optional<String> warningOrRefusal(
      Vetting.Report vetted, Target target, Target.Step step, List<Target> all) {
    try {
      return vetted.warningOrRefusal(target.name(), step.after());
    } catch (InvalidInputException e) {
      DeclarationRows.Claim claim = step.claim();
      if (claim == null || !claim.byPattern()) {
        throw e;
      }
      List<ContainerName> misfits =
          all.stream()
              .map(Target::name)
              .filter(name -> refuses(vetted, name, step.after()))
              .toList();
      throw e.concerning(Warnings.listed(misfits, 20) + ", which the pattern can exclude");
    }
  }

  private static boolean refuses(Vetting.Report vetted, ContainerName container, CheckSpec spec) {
    try {
      vetted.warningOrRefusal(container, spec);
      return false;
    } catch (InvalidInputException e) {
      return true;
    }
  }
}
