package io.plimsoll.catalog.apply.changes;

import io.plimsoll.catalog.checks.FieldChange;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.core.containers.ContainerName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one thing. It is a container unless one of the other names is set.
 *
 * @param action created, updated, unchanged, archived or deleted
 * @param container the containers that it covers, if it is no container itself nor a check of one
 */
public record ApplyChange(
    String action,
    String container,
    @Nullable String check,
    @Nullable String pattern,
    @Nullable String template,
    @Nullable String quietPeriod,
    @Nullable String route,
    List<FieldChange> fields) {
  static final String CREATED = "created";
  static final String UPDATED = "updated";
  static final String UNCHANGED = "unchanged";
  static final String ARCHIVED = "archived";
  static final String DELETED = "deleted";

  /** Of something that has these fields on either side, or none where it does not exist. */
  static ApplyChange of(
      DeclarationKind kind,
      String name,
      String container,
      @Nullable Map<?, ?> before,
      @Nullable Map<?, ?> after) {
    List<FieldChange> fields =
        after == null ? List.of() : between(before == null ? Map.of() : before, after);
    return new ApplyChange(
        after == null ? DELETED : before == null ? CREATED : fields.isEmpty() ? UNCHANGED : UPDATED,
        container,
        null,
        kind == DeclarationKind.PATTERN ? name : null,
        kind == DeclarationKind.TEMPLATE ? name : null,
        kind == DeclarationKind.QUIET_PERIOD ? name : null,
        kind == DeclarationKind.ROUTE ? name : null,
        fields);
  }

  static ApplyChange of(
      String action, ContainerName container, @Nullable String check, List<FieldChange> fields) {
    return new ApplyChange(action, container.toString(), check, null, null, null, null, fields);
  }

  /** The name is what the two sides were matched by. */
  static List<FieldChange> between(Map<?, ?> before, Map<?, ?> after) {
    return FieldChange.between(before, after).stream()
        .filter(it -> !it.field().equals("name"))
        .toList();
  }

  boolean changesAnything() {
    return !action.equals(UNCHANGED);
  }
}
