package io.plimsoll.core.auto;

import io.plimsoll.core.auto.rhythm.ArrivalWindow;
import io.plimsoll.core.timeline.Timeline;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Says what {@code auto} has concluded of a table. */
record TableSummary(
    TableState state,
    Timeline timeline,
    Timeliness timeliness,
    boolean isReplaced,
    AutoSettings settings) {
  private static final String GUARDED = "so it is guarded against gross changes of its size.";

  String sentence() {
    String column = state.timeColumn();
    boolean isAwaited = timeliness.awaited().isPresent();
    if (column == null) {
      String noColumn =
          state.whyNoColumn() == null
              ? "It has no time column"
              : "It has no usable time column (%s)".formatted(state.whyNoColumn());
      if (settings.kind() == AutoSettings.Kind.TOTAL) {
        noColumn = "Only its total is read";
      }
      if (isAwaited) {
        return "%s. It grows %s.".formatted(noColumn, timeliness.isStream() ? "all day" : when());
      }
      return timeline.total() == 0
          ? "It is empty, and will be looked at again when it has rows."
          : noColumn + ", " + GUARDED;
    }
    if (state.counts().days().isEmpty()) {
      return "It has no finished day yet, by %s, %s".formatted(column, GUARDED);
    }
    if (!isAwaited && !isReplaced && isYoung()) {
      return "Its past is too short to show when it gets rows, by %s. It is guarded against rows that vanish or double."
          .formatted(column);
    }
    if (!isAwaited) {
      return isReplaced && state.counts().days().size() == 1
          ? "All its rows have the %s of %s, so it has no past to rebuild. It is guarded against gross changes of its size until its rhythm is seen."
              .formatted(column, state.counts().newest())
          : "No rows are expected: its last were for %s, by %s. It is guarded against rows that vanish or double."
              .formatted(state.counts().newest(), column);
    }
    if (state.shape() == TableState.Shape.MOVING) {
      return "Updated %s, by %s. That time moves and tells nothing of the past, %s"
          .formatted(timeliness.isStream() ? "all day" : when(), column, GUARDED);
    }
    if (timeliness.isStream()) {
      String days = timeliness.rhythm().describe();
      return "A stream%s, by %s.%s"
          .formatted(days.equals("daily") ? "" : " with rows " + days, column, retention());
    }
    if (timeliness.schedule().awaitsMonth()) {
      return "It has had no rows since %s, by %s. That ends a month, so it is taken to be loaded a month at a time."
          .formatted(state.counts().newest(), column);
    }
    return isReplaced
        ? "Replaced %s, by %s.".formatted(when(), column)
        : "Loaded %s with %s, by %s.%s%s"
            .formatted(when(), whoseRows(), column, dayEnd(), retention());
  }

  private boolean isYoung() {
    return state.counts().older() == 0
        && state
            .counts()
            .days()
            .firstKey()
            .plusWeeks(2)
            .isAfter(LocalDate.ofInstant(state.readAt(), ZoneOffset.UTC));
  }

  private String dayEnd() {
    int hour = state.boundary().hour();
    return hour == 0 ? "" : " Its days end at %s.".formatted(LocalTime.of(hour, 0));
  }

  private String when() {
    ArrivalWindow window = timeliness.schedule().window();
    int minute =
        Math.round((window.by() - Math.min(window.width() / 2f, 15)) / 30) * 30 % ArrivalWindow.DAY;
    boolean isKnown = window.isNarrow();
    boolean atNight =
        isKnown
            ? minute < 7 * ArrivalWindow.HOUR || minute >= 21 * ArrivalWindow.HOUR
            : window.lagDays() > 0;
    int daysPerLoad = timeliness.schedule().daysPerLoad();
    String days =
        daysPerLoad > 1 ? "every " + daysPerLoad + " days" : timeliness.rhythm().describe();
    return (days.equals("daily") && atNight ? "nightly" : days)
        + (isKnown ? " at about " + LocalTime.MIN.plusMinutes(minute) : "");
  }

  private String whoseRows() {
    ArrivalWindow window = timeliness.schedule().window();
    if (window.width() > ArrivalWindow.DAY || timeliness.schedule().daysPerLoad() > 1) {
      return "new rows";
    }
    return switch (window.lagDays()) {
      case 0 -> "that day's rows";
      case 1 -> "the day before's rows";
      default -> "the rows of " + window.lagDays() + " days before";
    };
  }

  private String retention() {
    return state.counts().expires() && state.counts().older() == 0
        ? " Its oldest rows are deleted."
        : "";
  }
}
