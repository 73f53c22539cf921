package io.plimsoll.datastores.aggregates.timeline;

import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the column that tells which day a row belongs to, in one pass for each that it tries. */
final class TimeColumnSearch {
  private static final int MAX_PASSES = 6;

  /** A weekly load may be this old, with a weekend on top. */
  private static final int CURRENT_DAYS = 9;

  /** A monthly load may be this old. */
  private static final int RECENT_DAYS = 35;

  /** Counts the rows by a column. Throws {@link SeriesException} if that column cannot be read. */
  interface Pass {
    TimeCounts over(SourceColumn column) throws SQLException;
  }

  private final Pass pass;
  private final List<TimeCounts> usable = new ArrayList<>();
  private @Nullable TimeCounts lastRead;
  private @Nullable String whyNone;

  TimeColumnSearch(Pass pass) {
    this.pass = pass;
  }

  /** The best of the candidates, which come the likeliest first. */
  Optional<TimeCounts> choose(List<SourceColumn> candidates) throws SQLException {
    for (SourceColumn column : shortList(candidates)) {
      if ((Candidates.isFallback(column) && !usable.isEmpty())
          || (lastRead != null && lastRead.total() == 0)) {
        break;
      }
      Optional<TimeCounts> counts = read(column);
      if (counts.isPresent() && isCurrent(counts.get()) && counts.get().isRegular()) {
        return counts;
      }
      counts.ifPresent(usable::add);
    }
    Optional<TimeCounts> load = first(it -> isLoad(it.column()) && it.hasRowsWithin(RECENT_DAYS));
    return load.isEmpty()
        ? first(it -> true)
        : first(it -> !isLoad(it.column()) && isCurrent(it)).or(() -> load);
  }

  /** A clause for why the likeliest column was passed over. Null if there was none to try. */
  @Nullable String whyNone() {
    return whyNone;
  }

  /** Any pass that was made, for its count of all rows. */
  Optional<TimeCounts> lastRead() {
    return Optional.ofNullable(lastRead);
  }

  /** Empty unless the column can be used. */
  Optional<TimeCounts> read(SourceColumn column) throws SQLException {
    Optional<String> fault;
    TimeCounts counts = null;
    try {
      counts = pass.over(column);
      lastRead = counts;
      if (counts.total() == 0) {
        return Optional.empty();
      }
      fault =
          counts.holdsOnlyTimes()
              ? counts.whyUnusable()
              : Optional.of(Text.quoted(column.name()) + " holds values that are not times");
    } catch (SeriesException unreadable) {
      fault = Optional.of(Text.quoted(column.name()) + " cannot be read");
    }
    if (whyNone == null && Candidates.isLikely(column)) {
      whyNone = fault.orElse(null);
    }
    return fault.isPresent() ? Optional.empty() : Optional.ofNullable(counts);
  }

  /** A column of load times keeps its place, however many come before it. */
  private static List<SourceColumn> shortList(List<SourceColumn> candidates) {
    List<SourceColumn> first = new ArrayList<>(candidates.stream().limit(MAX_PASSES).toList());
    candidates.stream()
        .filter(TimeColumnSearch::isLoad)
        .findFirst()
        .filter(load -> !first.contains(load))
        .ifPresent(load -> first.set(MAX_PASSES - 1, load));
    return first;
  }

  private Optional<TimeCounts> first(Predicate<TimeCounts> test) {
    return usable.stream().filter(test).findFirst();
  }

  private static boolean isCurrent(TimeCounts counts) {
    return counts.hasRowsWithin(CURRENT_DAYS);
  }

  private static boolean isLoad(SourceColumn column) {
    return TimeColumns.Hint.of(column.name()) == TimeColumns.Hint.LOAD;
  }
}
