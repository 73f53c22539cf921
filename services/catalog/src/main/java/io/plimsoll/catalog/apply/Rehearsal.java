package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.operations.Confirmations;
import io.plimsoll.catalog.operations.Vetting;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.containers.Description;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Tries declarations on their datastores before they are applied: no transaction may stay open for
 * a query.
 */
public final class Rehearsal {
  private final Database database;
  private final Confirmations confirmations;
  private final Vetting vetting;
  private final Datastores datastores;

  public Rehearsal(
      Database database, Confirmations confirmations, Vetting vetting, Datastores datastores) {
    this.database = database;
    this.confirmations = confirmations;
    this.vetting = vetting;
    this.datastores = datastores;
  }

  /** Takes the confirming readings, and refuses a setting whose reading fails. */
  Map<ContainerName, Description> confirm(List<Declaration> declarations) {
    Map<ContainerName, Confirmations.Result> results =
        confirmations.take(
            database.read(handle -> declarations.stream().map(it -> change(handle, it)).toList()));
    Map<ContainerName, Description> found = new HashMap<>();
    for (Declaration declared : declarations) {
      Confirmations.Result result = results.get(declared.name());
      if (result != null) {
        found.put(declared.name(), declared.document().at(declared.path(), result::orRefuse));
      }
    }
    return found;
  }

  /** Has the new and changed checks vetted, and refuses one that is written wrongly. */
  List<String> warningsOf(List<Declaration> declarations) {
    Vetting.Report vetted =
        vetting.vet(
            database.read(
                handle -> declarations.stream().flatMap(it -> candidates(handle, it)).toList()));
    List<String> warnings = new ArrayList<>();
    for (Declaration declared : declarations) {
      warnings.addAll(
          Warnings.of(declared, datastores.require("name", declared.name().datastore())));
      for (Declaration.DeclaredCheck check : declared.checks()) {
        declared
            .document()
            .at(check.path(), () -> vetted.warningOrRefusal(declared.name(), check.spec()))
            .ifPresent(warnings::add);
      }
    }
    return warnings;
  }

  private static Confirmations.Change change(Handle handle, Declaration declared) {
    ContainerSettings before =
        new ContainerRows(handle)
            .find(declared.name())
            .map(Container::settings)
            .orElse(ContainerSettings.DEFAULT);
    return new Confirmations.Change(declared.name(), before, declared.settings(), false);
  }

  private static Stream<Vetting.Candidate> candidates(Handle handle, Declaration declared) {
    List<StoredCheck> existing =
        new ContainerRows(handle)
            .find(declared.name())
            .map(it -> new CheckRows(handle).all(it.id()))
            .orElse(List.of());
    return declared.checks().stream()
        .map(
            check ->
                new Vetting.Candidate(
                    declared.name(),
                    declared.settings(),
                    Apply.match(existing, check.spec()).map(StoredCheck::spec).orElse(null),
                    check.spec()));
  }
}
