package io.plimsoll.measurer.datastores;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Reading;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The frame around every reading, which turns trouble of any kind into a failed one. */
public final class Readings {
  private static final Logger LOG = LoggerFactory.getLogger(Readings.class);

  private Readings() {}

  /** Runs {@code reading} if the container's name is acceptable, and never throws. */
  public static Reading attempt(
      String datastore, String container, Clock clock, Supplier<Reading> reading) {
    try {
      Text.name("The container's name", container);
      return reading.get();
    } catch (InvalidInputException e) {
      return Reading.failed(now(clock), e.getMessage() + ".");
    } catch (UnreadableException e) {
      return Reading.failed(now(clock), e.getMessage());
    } catch (RuntimeException e) {
      // Only the type and the frames: the message may be a driver's.
      Throwable frames = new Throwable(e.getClass().getName());
      frames.setStackTrace(e.getStackTrace());
      LOG.error("Reading {}/{} failed unexpectedly", datastore, container, frames);
      return Reading.failed(
          now(clock), "The reading failed unexpectedly. The measurer's log says where.");
    }
  }

  static Instant now(Clock clock) {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
