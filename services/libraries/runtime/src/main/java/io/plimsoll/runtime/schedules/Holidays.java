package io.plimsoll.runtime.schedules;

import de.focus_shift.jollyday.core.CalendarHierarchy;
import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Public holidays, from Jollyday's calendars. */
public final class Holidays {
  /** Learners read back a little over a year, and a deadline may lie in the next. */
  private static final int YEARS_BACK = 2;

  private record CalendarYear(String code, int year) {}

  private static final Map<CalendarYear, List<DateRange>> CACHE = new ConcurrentHashMap<>();

  private Holidays() {}

  /** Refuses a code that is neither a country's, such as JP, nor a region's, such as DE-BY. */
  public static void requireKnown(String field, String code) {
    List<String> parts = partsOf(code);
    if (HolidayManager.getSupportedCalendarCodes().stream()
        .noneMatch(parts.get(0)::equalsIgnoreCase)) {
      throw new InvalidInputException(
          field,
          "must be a country's two-letter code, such as US or JP, that has a calendar, not "
              + Text.quoted(code));
    }
    CalendarHierarchy region = calendarOf(code).getCalendarHierarchy();
    for (String part : parts.subList(1, parts.size())) {
      Map<String, CalendarHierarchy> regions = region.getChildren();
      region = regions.get(part);
      if (region == null) {
        throw new InvalidInputException(
            field,
            "names no known region: %s is not among [%s]"
                .formatted(Text.quoted(part), String.join(", ", new TreeSet<>(regions.keySet()))));
      }
    }
  }

  /** A container's business calendar, with the holidays of the years around a day. */
  public static BusinessCalendar businessCalendarOf(Monitor monitor, LocalDate day) {
    return businessCalendarOf(
        monitor.settings().timeZone(),
        monitor.quietPeriods(),
        day.getYear() - YEARS_BACK,
        day.getYear() + 1);
  }

  /** A business calendar with the holidays of these years and those between. */
  public static BusinessCalendar businessCalendarOf(
      ZoneId zone, List<QuietPeriod> periods, int firstYear, int lastYear) {
    List<DateRange> quiet = new ArrayList<>();
    for (QuietPeriod period : periods) {
      Optional.ofNullable(period.dates()).ifPresent(quiet::add);
      String code = period.holidays();
      for (int year = firstYear; code != null && year <= lastYear; year++) {
        quiet.addAll(CACHE.computeIfAbsent(new CalendarYear(code, year), Holidays::read));
      }
    }
    return new BusinessCalendar(zone, quiet);
  }

  private static List<DateRange> read(CalendarYear calendarYear) {
    String[] regions = partsOf(calendarYear.code()).stream().skip(1).toArray(String[]::new);
    return calendarOf(calendarYear.code())
        .getHolidays(Year.of(calendarYear.year()), regions)
        .stream()
        .filter(holiday -> holiday.getType() != HolidayType.OBSERVANCE)
        .map(Holiday::getDate)
        .sorted()
        .map(date -> new DateRange(date, date))
        .toList();
  }

  private static HolidayManager calendarOf(String code) {
    return HolidayManager.getInstance(ManagerParameters.create(partsOf(code).get(0)));
  }

  private static List<String> partsOf(String code) {
    return List.of(code.toLowerCase(Locale.ROOT).split("-", -1));
  }
}
