package io.plimsoll.catalog.declarations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.NewContainerListener;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.names.NameRows;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.checkfile.CoveringDeclarations;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.ListedNames;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a container that is found later what the applied patterns say. */
public final class PatternApplier implements NewContainerListener {
  private static final Logger LOG = LoggerFactory.getLogger(PatternApplier.class);

  private final Checks checks;

  public PatternApplier(Checks checks) {
    this.checks = checks;
  }

  @Override
  public void onRegistered(Handle handle, List<StoredContainer> newContainers) {
    if (newContainers.isEmpty()) {
      return;
    }
    Collection<Declaration> patterns =
        new DeclarationRows(handle)
            .entries(DeclarationKind.PATTERN, new TemplateRows(handle).library())
            .values();
    ListedNames listed = new NameRows(handle).listedNames();
    for (StoredContainer container : newContainers) {
      CoveringDeclarations covering =
          CoveringDeclarations.of(
              container.name(), listed, container.settings().query() != null, patterns, null);
      if (!covering.settings().isEmpty()) {
        new ContainerRows(handle)
            .update(container.id(), container.settings().patched(Fields.of(covering.settings())));
      }
      covering
          .declarers()
          .forEach(
              (name, pattern) ->
                  add(
                      handle,
                      container,
                      requireNonNull(pattern.checks().get(name)).value(),
                      pattern));
    }
  }

  /** Two patterns' checks may conflict on a container that neither covered when it was applied. */
  private void add(Handle handle, StoredContainer container, CheckSpec spec, Declaration pattern) {
    if (spec.status().isArchived()) {
      return;
    }
    handle.savepoint("before_adoption");
    try {
      long id = checks.insert(handle, container.id(), spec, "pattern " + pattern.name());
      new DeclarationRows(handle).claim(id, new DeclarationRows.Claim(true, pattern.source()));
      handle.releaseSavepoint("before_adoption");
    } catch (InvalidInputException | HttpProblem e) {
      handle.rollbackToSavepoint("before_adoption");
      LOG.warn(
          "{} did not get the check {}: {}",
          container.name(),
          Text.quoted(spec.name()),
          e.getMessage());
    }
  }
}
