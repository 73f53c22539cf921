package io.plimsoll.catalog.operations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.messages.CommandReply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads containers under settings that are not saved yet, so that a setting that cannot work never
 * is.
 */
public final class SettingsValidation {
  /** A little over the default query timeout, which ends a reading with a better reason. */
  private static final Duration TIMEOUT_WITHOUT_PROGRESS = Duration.ofMinutes(11);

  /**
   * A change of settings.
   *
   * @param resavesQuery whether a computed container's query is to be validated even if it is
   *     unchanged
   */
  public record Change(
      ContainerName container,
      ContainerSettings before,
      ContainerSettings after,
      boolean resavesQuery) {
    boolean validatesQuery() {
      return after.query() != null
          && (resavesQuery || !Objects.equals(before.query(), after.query()));
    }

    /** The tracked series that would be read in a way that has not been tried. */
    List<Series> untried() {
      return after.tracked().stream()
          .filter(
              series ->
                  !before.tracked().contains(series) || validatesQuery() || hasNewSource(series))
          .toList();
    }

    private boolean hasNewSource(Series series) {
      return !Objects.equals(before.query(), after.query())
          || !before.fileFormat().equals(after.fileFormat())
          || (series.equals(Series.ROW_COUNT)
              ? before.count() != after.count()
              : !Objects.equals(before.freshnessColumn(), after.freshnessColumn()));
    }
  }

  /** How one confirming reading went. */
  public record Result(Change change, CommandReply.Ended reply) {
    /** What was found. If the reading failed, refuses the setting that called for it. */
    public ContainerDescription orRefuse() {
      Reading reading = reply.reading();
      Optional<String> reason = reading.firstError();
      if (reason.isEmpty()) {
        return requireNonNull(reply.description());
      }
      if (reading.error() != null && change.validatesQuery()) {
        throw new InvalidInputException("query", "cannot be saved. " + reason.get());
      }
      Series failed =
          reading.gaps().stream()
              .filter(gap -> gap.kind() == Gap.Kind.ERROR)
              .map(Gap::series)
              .findFirst()
              .orElse(change.untried().get(0));
      String field =
          failed.equals(Series.ROW_COUNT)
              ? ContainerSettings.VOLUME_TRACKING
              : ContainerSettings.FRESHNESS_TRACKING;
      throw new InvalidInputException(
          field, "is not saved, because the confirming reading failed. " + reason.get());
    }
  }

  private final ValidationRunner runner;
  private final KnownDatastores datastores;

  public SettingsValidation(ValidationRunner runner, KnownDatastores datastores) {
    this.runner = runner;
    this.datastores = datastores;
  }

  /** Takes the readings that the changes call for, all at once, and blocks until each has ended. */
  public Map<ContainerName, Result> validateAll(List<Change> changes) {
    List<Change> needed = changes.stream().filter(this::needsReading).toList();
    Map<ContainerName, CommandReply.Ended> replies =
        runner.run(
            needed.stream().map(SettingsValidation::validation).toList(), TIMEOUT_WITHOUT_PROGRESS);
    if (replies.size() < needed.size()) {
      throw HttpProblem.unavailable(
          "Nothing was saved: the confirming reading was aborted, or the measurer did not finish it.");
    }
    return needed.stream()
        .collect(
            toMap(
                Change::container,
                change -> new Result(change, requireNonNull(replies.get(change.container())))));
  }

  private boolean needsReading(Change change) {
    return datastores.kinds().get(change.container().datastore()) != DatastoreKind.PUSH
        && (change.validatesQuery() || !change.untried().isEmpty());
  }

  private static PendingOperation.Step validation(Change change) {
    return PendingOperation.Step.validation(
        change.container(),
        change.after(),
        change.untried(),
        change.validatesQuery() ? ValidationCommand.Aim.RESTORE : ValidationCommand.Aim.CONFIRM,
        true);
  }
}
