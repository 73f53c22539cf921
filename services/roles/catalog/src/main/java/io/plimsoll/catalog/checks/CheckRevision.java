package io.plimsoll.catalog.checks;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.checks.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who changed what in a check, and when. The first revision changes every field from nothing. */
public record CheckRevision(
    long revision, String actor, Instant changedAt, List<FieldChange> changes) {
  public static CheckRevision between(
      @Nullable CheckSpec before, CheckSpec after, Revision revision, String actor, Instant now) {
    return new CheckRevision(
        revision.number(),
        actor,
        now,
        FieldChange.between(before == null ? Map.of() : before.toFields(), after.toFields()));
  }

  /** This revision, as one that also makes an AI Managed check Authored. */
  CheckRevision convertingToAuthored() {
    return new CheckRevision(
        revision,
        actor,
        changedAt,
        Stream.concat(changes.stream(), Stream.of(new FieldChange("ai_managed", true, false)))
            .toList());
  }
}
