package io.plimsoll.datastores;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.timeline.TimelineRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A database or a folder of files that can be read. Several threads may read it at once. Each
 * method blocks for as long as it takes and never throws: trouble of any kind is reported in
 * Plimsoll's own sentences, as a driver's text can quote rows.
 */
public interface Datastore extends AutoCloseable {
  /** The most containers that {@link #discover} lists. */
  int MAX_DISCOVERED = 250_000;

  /**
   * Measures a container. Unless the reading fails, each series has a value or a gap.
   *
   * @param request with no series, the reading only proves that the container is readable
   */
  Reading read(ReadTarget target, ReadingRequest request, Cancellation cancellation);

  /**
   * Finds, without reading rows, the series that could not be measured. Each has a gap; none has a
   * value.
   */
  Reading validateSeries(ReadTarget target, ReadingRequest request, Cancellation cancellation);

  /**
   * Counts a container's rows by day and by hour, exactly whatever the target says.
   *
   * @param loadedBy as in {@link ReadingRequest}
   */
  TimelineResult timeline(
      ReadTarget target,
      TimelineRequest request,
      @Nullable Instant loadedBy,
      Cancellation cancellation);

  /**
   * Summarises the columns of some days' rows. The days are those of {@link #timeline}.
   *
   * @param loadedBy as in {@link ReadingRequest}
   */
  ProfileResult profileDays(
      ReadTarget target, ProfileQuery query, @Nullable Instant loadedBy, Cancellation cancellation);

  /** Proves cheaply that a container can be read, and lists its columns without statistics. */
  ReadResult describe(ReadTarget target, Cancellation cancellation);

  /** Lists a container's columns and their types. Of a set of files, the newest tells them. */
  SchemaResult schema(ReadTarget target, Cancellation cancellation);

  /** Takes each column's statistics and the row count, which is exact whatever the target says. */
  ReadResult profile(ReadTarget target, Cancellation cancellation);

  /**
   * Finds, without reading rows, the table that each name reads, and names it as {@link #discover}
   * would. A name that reads none has no entry. Empty if the datastore cannot be asked.
   */
  Optional<Map<String, String>> lookUp(List<String> names, Cancellation cancellation);

  /** Lists the containers in a stable order, and returns the reason if that failed. */
  Optional<String> discover(Listener listener, Cancellation cancellation);

  /**
   * Returns {@link ValidationCommand#SUPERUSER} if the account is one, or the reason if that cannot
   * be told. Files have no account.
   */
  default Optional<String> validateAccount(Cancellation cancellation) {
    return Optional.empty();
  }

  /**
   * Reads the log of a Delta or Iceberg table, and none of its rows.
   *
   * @param cursor from an earlier page; null asks for the newest commit alone
   */
  default CommitsResult commits(
      String container, @Nullable String cursor, Cancellation cancellation) {
    return new CommitsResult(null, null);
  }

  /** Finds out, without reading a container's rows, whether it is set up to give right answers. */
  default List<Diagnostic> diagnose() {
    AtomicInteger containers = new AtomicInteger();
    Cancellation afterTheFirst = new Cancellation();
    Optional<String> failure =
        discover(
            (first, total) -> {
              containers.set(total);
              afterTheFirst.cancel();
            },
            afterTheFirst);
    return failure.isPresent() && containers.get() == 0
        ? List.of(new Diagnostic(Diagnostic.CONNECTION, Diagnostic.Status.FAILED, failure.get()))
        : List.of(
            new Diagnostic(Diagnostic.CONNECTION, Diagnostic.Status.OK, ""),
            Diagnostic.ofContainers(containers.get()));
  }

  /** Whether a container of this name could be read. */
  static boolean isValidName(String container) {
    try {
      Text.name("The container's name", container);
      return true;
    } catch (InvalidInputException e) {
      return false;
    }
  }

  /** Is told of one container at a time, on the thread that called {@link #discover}. */
  interface Listener {
    void found(ContainerDescription container, int total);
  }

  @Override
  void close();
}
