package io.plimsoll.catalog.checks;

import io.plimsoll.core.history.Series;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A check in the API. */
public record CheckView(
    long id,
    long containerId,
    String datastore,
    String container,
    String name,
    String rule,
    Map<String, Object> properties,
    List<String> fields,
    @Nullable String filter,
    String status,
    boolean blocking,
    @Nullable String description,
    List<String> tags,
    Map<String, Object> additionalMetadata,
    @Nullable Long ownerId,
    @Nullable Long defaultAnomalyAssigneeId,
    long revision,
    boolean aiManaged,
    boolean comparisonLocked,
    Instant createdAt,
    Instant updatedAt) {

  /**
   * What only Plimsoll sets. A request may hold these, so that a check can be read, edited and sent
   * back.
   */
  static final List<String> READ_ONLY =
      List.of(
          "id",
          "datastore",
          "container",
          "revision",
          "ai_managed",
          "comparison_locked",
          "created_at",
          "updated_at");

  static CheckView of(StoredCheck check) {
    CheckSpec spec = check.spec();
    Series series = spec.rule().assertion().series();
    return new CheckView(
        check.id(),
        check.containerId(),
        check.container().datastore(),
        check.container().name(),
        spec.name(),
        spec.rule().type().label(),
        spec.rule().properties(),
        series.fields(),
        series.filter(),
        spec.status().label(),
        spec.blocking(),
        spec.description(),
        spec.tags(),
        spec.additionalMetadata(),
        spec.ownerId(),
        spec.defaultAssigneeId(),
        check.revision().number(),
        check.learner() != null,
        check.comparisonLocked(),
        check.createdAt(),
        check.updatedAt());
  }
}
