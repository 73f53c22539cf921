package io.plimsoll.measurer.datastores.measuring;

import io.plimsoll.core.containers.Target;
import io.plimsoll.measurer.datastores.Datastore;
import java.time.Clock;
import java.util.List;

/** A real engine, or a format of files, as the suites of {@link MeasuringContract} use it. */
public interface Engine {
  Datastore open(Clock clock);

  /** Creates or replaces a container. */
  Target fill(Table table) throws Exception;

  /**
   * Creates or replaces a container whose column {@code n} counts up from 0, and whose timestamp
   * {@code ts} is {@code n} hours after the start of 2006.
   */
  Target count(int rows) throws Exception;

  /** Runs a query as a user would, outside Plimsoll, and gives its first column. */
  List<String> run(String query) throws Exception;

  /** A column's name as a filter writes it. */
  default String quoted(String name) {
    return '"' + name + '"';
  }

  /** A condition that compiles, and fails on a row whose {@code note} is not a number. */
  default String failingCondition() {
    return "CAST(note AS integer) > 0";
  }

  /** Whether an aggregate in a WHERE clause fails before a row is read. */
  default boolean refusesMisplacedAggregates() {
    return true;
  }

  /** Whether a column can hold a value such as NaN, infinity or a zero date. */
  boolean holds(String value);

  default boolean tellsCasesApart() {
    return true;
  }

  /** How many groups it is tested with. */
  default int manyGroups() {
    return 1_000_000;
  }
}
