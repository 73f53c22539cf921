package io.plimsoll.core.scans;

import io.plimsoll.core.history.Series;

/**
 * Why a reading has no value for one series, though the container could be read.
 *
 * @param reason a whole sentence
 */
public record Gap(Series series, Kind kind, String reason) {
  /** Whether something is wrong with the question, or the data has no answer to it. */
  public enum Kind {
    ERROR,
    NO_DATA
  }

  public static Gap error(Series series, String reason) {
    return new Gap(series, Kind.ERROR, reason);
  }

  public static Gap noData(Series series, String reason) {
    return new Gap(series, Kind.NO_DATA, reason);
  }
}
