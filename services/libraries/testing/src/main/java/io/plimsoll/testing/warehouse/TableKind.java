package io.plimsoll.testing.warehouse;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** How a made-up table is loaded. */
public enum TableKind {
  NIGHTLY("ordered_at", TimeType.TIMESTAMP, Loading.APPENDED, 1, day -> true),
  NIGHTLY_WITH_LOAD_TIME("ordered_at", TimeType.TIMESTAMP, Loading.APPENDED, 1, day -> true),
  /** Each load brings all rows up to its own time. */
  UP_TO_THE_LOAD("ordered_at", TimeType.TIMESTAMP, Loading.APPENDED, 0, day -> true),
  THREE_DAYS_BEHIND("ordered_at", TimeType.DATE, Loading.APPENDED, 3, day -> true),
  STREAM("event_time", TimeType.EPOCH_SECONDS, Loading.STREAMED, 0, day -> true),
  STREAM_WITH_RETENTION("event_time", TimeType.TIMESTAMP, Loading.STREAMED, 0, day -> true),
  REPLACED("_loaded_at", TimeType.LOAD_TIME, Loading.REPLACED, 0, day -> true),
  SNAPSHOTS("snapshot_date", TimeType.DATE, Loading.APPENDED, 0, day -> true),
  WEEKDAYS("created_at", TimeType.TIMESTAMP, Loading.APPENDED, 1, day -> !Weekdays.isWeekend(day)),
  HANDFUL("created_at", TimeType.EPOCH_MILLIS, Loading.APPENDED, 1, day -> true),
  WEEKLY(
      "week_start",
      TimeType.DATE,
      Loading.APPENDED,
      0,
      day -> day.getDayOfWeek() == DayOfWeek.MONDAY),
  ONE_ROW_A_WEEK(
      "report_date",
      TimeType.DATE,
      Loading.APPENDED,
      1,
      day -> day.getDayOfWeek() == DayOfWeek.SUNDAY),
  MONTHLY("invoice_date", TimeType.DATE, Loading.APPENDED, 0, day -> day.getDayOfMonth() == 1),
  TWICE_A_MONTH(
      "paid_at",
      TimeType.TIMESTAMP,
      Loading.APPENDED,
      1,
      day -> day.getDayOfMonth() == 15 || day.plusDays(1).getDayOfMonth() == 1),
  MOVING("last_order_at", TimeType.TIMESTAMP, Loading.REBUILT, 1, day -> true),
  STATIC(
      "updated_at",
      TimeType.TIMESTAMP,
      Loading.APPENDED,
      0,
      day -> day.equals(LocalDate.of(2019, 3, 1))),
  NO_TIME_COLUMN("", TimeType.NONE, Loading.APPENDED, 0, day -> true),
  DATED_FILES("", TimeType.FILE_NAME, Loading.APPENDED, 1, day -> true);

  /** How a row tells its time. */
  public enum TimeType {
    TIMESTAMP,
    DATE,
    EPOCH_SECONDS,
    EPOCH_MILLIS,
    LOAD_TIME,
    FILE_NAME,
    NONE
  }

  /** What a load does to the table. */
  public enum Loading {
    APPENDED,
    STREAMED,
    REPLACED,
    /** Its rows stay, and some get a newer time. */
    REBUILT
  }

  private final String column;
  private final TimeType type;
  private final Loading loading;
  private final int lagDays;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda without state.
  private final Predicate<LocalDate> days;

  TableKind(String column, TimeType type, Loading loading, int lagDays, Predicate<LocalDate> days) {
    this.column = column;
    this.type = type;
    this.loading = loading;
    this.lagDays = lagDays;
    this.days = days;
  }

  /** Empty if it has no time column. */
  public String column() {
    return column;
  }

  public TimeType type() {
    return type;
  }

  public Loading loading() {
    return loading;
  }

  public int lagDays() {
    return lagDays;
  }

  public boolean hasRowsFor(LocalDate day) {
    return days.test(day);
  }

  /** The faults that can be told from chance in such a table. */
  public List<Fault> faults() {
    return switch (this) {
      case STREAM, STREAM_WITH_RETENTION ->
          List.of(Fault.DEAD, Fault.DOUBLED, Fault.PARTIAL, Fault.TRUNCATED);
      case HANDFUL, ONE_ROW_A_WEEK -> List.of(Fault.MISSED, Fault.LATE, Fault.TRUNCATED);
      case STATIC -> List.of(Fault.TRUNCATED);
      default -> List.of(Fault.MISSED, Fault.DOUBLED, Fault.PARTIAL, Fault.LATE, Fault.TRUNCATED);
    };
  }

  boolean isRare() {
    return Set.of(WEEKLY, ONE_ROW_A_WEEK, MONTHLY, TWICE_A_MONTH).contains(this);
  }
}
