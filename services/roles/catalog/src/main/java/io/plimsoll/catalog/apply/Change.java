package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.Difference;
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
public record Change(
    String action,
    String container,
    @Nullable String check,
    @Nullable String pattern,
    @Nullable String template,
    @Nullable String quietPeriod,
    @Nullable String route,
    List<Difference> fields) {
  static final String CREATED = "created";
  static final String UPDATED = "updated";
  static final String UNCHANGED = "unchanged";
  static final String ARCHIVED = "archived";
  static final String DELETED = "deleted";

  /** Of something that has these fields on either side, or none where it does not exist. */
  static Change of(
      Kind kind,
      String name,
      String container,
      @Nullable Map<?, ?> before,
      @Nullable Map<?, ?> after) {
    List<Difference> fields =
        after == null ? List.of() : between(before == null ? Map.of() : before, after);
    return new Change(
        after == null ? DELETED : before == null ? CREATED : fields.isEmpty() ? UNCHANGED : UPDATED,
        container,
        null,
        kind == Kind.PATTERN ? name : null,
        kind == Kind.TEMPLATE ? name : null,
        kind == Kind.QUIET_PERIOD ? name : null,
        kind == Kind.ROUTE ? name : null,
        fields);
  }

  static Change of(
      String action, ContainerName container, @Nullable String check, List<Difference> fields) {
    return new Change(action, container.toString(), check, null, null, null, null, fields);
  }

  /** The name is what the two sides were matched by. */
  static List<Difference> between(Map<?, ?> before, Map<?, ?> after) {
    return Difference.between(before, after).stream()
        .filter(it -> !it.field().equals("name"))
        .toList();
  }

  boolean changesAnything() {
    return !action.equals(UNCHANGED);
  }
}
