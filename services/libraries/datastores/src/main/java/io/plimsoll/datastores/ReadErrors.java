package io.plimsoll.datastores;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The frame around all of a datastore's work, which turns trouble of any kind into a reason. */
public final class ReadErrors {
  private static final Logger LOG = LoggerFactory.getLogger(ReadErrors.class);
  private static final String CONTAINER = "The container's name";

  private final String datastore;
  private final Clock clock;

  public ReadErrors(String datastore, Clock clock) {
    this.datastore = datastore;
    this.clock = clock;
  }

  public Reading read(ReadTarget target, Supplier<Reading> work) {
    return attempt(target, work, reason -> Reading.failed(now(), reason));
  }

  /** A size or a file's time may be found on the way, and is dropped. */
  public Reading vet(ReadTarget target, Supplier<Reading> work) {
    Reading found = read(target, work);
    return new Reading(found.takenAt(), List.of(), found.gaps(), found.error());
  }

  public ReadResult inspect(ReadTarget target, Supplier<ReadResult> work) {
    return attempt(target, work, reason -> new ReadResult(Reading.failed(now(), reason), null));
  }

  public Optional<String> discover(Runnable work) {
    return attempt(
        datastore,
        () -> {
          work.run();
          return Optional.empty();
        },
        Optional::of);
  }

  public Optional<Map<String, String>> lookUp(Supplier<Map<String, String>> work) {
    return attempt(datastore, () -> Optional.of(work.get()), reason -> Optional.empty());
  }

  /** The time of a reading that starts now. */
  public Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Whether a container of this name could be read. */
  public static boolean isAcceptable(String container) {
    try {
      Text.name(CONTAINER, container);
      return true;
    } catch (InvalidInputException e) {
      return false;
    }
  }

  private <T> T attempt(ReadTarget target, Supplier<T> work, Function<String, T> failed) {
    return attempt(
        datastore + "/" + target.container(),
        () -> {
          Text.name(CONTAINER, target.container());
          return work.get();
        },
        failed);
  }

  private static <T> T attempt(String subject, Supplier<T> work, Function<String, T> failed) {
    try {
      return work.get();
    } catch (InvalidInputException e) {
      return failed.apply(e.getMessage() + ".");
    } catch (UnreadableException e) {
      return failed.apply(e.getMessage());
    } catch (RuntimeException e) {
      // Only the type and the frames: the message may be a driver's.
      Throwable frames = new Throwable(e.getClass().getName());
      frames.setStackTrace(e.getStackTrace());
      LOG.error("Reading {} failed unexpectedly", subject, frames);
      return failed.apply("The reading failed unexpectedly. The measurer's log says where.");
    }
  }
}
