package io.plimsoll.runtime.schedules;

import static java.time.ZoneOffset.UTC;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** A five-field cron expression in a zone. */
public final class Schedule {
  private static final CronParser PARSER =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

  private record Answer(Instant minute, Instant next) {}

  private final String expression;
  private final ExecutionTime times;
  private final ZoneId zone;

  /** At a tick, thousands of containers ask in the same minute. */
  private volatile Answer last = new Answer(Instant.MIN, Instant.MIN);

  private Schedule(String expression, ExecutionTime times, ZoneId zone) {
    this.expression = expression;
    this.times = times;
    this.zone = zone;
  }

  public static Schedule parse(String field, String expression, ZoneId zone) {
    ExecutionTime times;
    try {
      times = ExecutionTime.forCron(PARSER.parse(expression));
    } catch (RuntimeException e) {
      throw new InvalidInputException(
          field,
          "must be a cron expression of minute, hour, day, month and weekday, such as '15 7 * * *', not %s (%s)"
              .formatted(Text.quoted(expression), Text.shortened(String.valueOf(e.getMessage()))));
    }
    if (times.nextExecution(LocalDate.of(2024, 1, 1).atStartOfDay(UTC)).isEmpty()) {
      throw new InvalidInputException(
          field, "names a day that never comes: " + Text.quoted(expression));
    }
    return new Schedule(expression, times, zone);
  }

  /**
   * The first time after {@code now}. It is found on the wall clock, so a change of the clocks
   * neither skips a day's run nor doubles it: a time that is skipped runs an hour later, a repeated
   * one once.
   */
  public Instant nextAfter(Instant now) {
    Instant minute = now.truncatedTo(ChronoUnit.MINUTES);
    Answer answer = last;
    if (!answer.minute().equals(minute)) {
      answer = new Answer(minute, searchAfter(minute));
      last = answer;
    }
    return answer.next();
  }

  private Instant searchAfter(Instant now) {
    LocalDateTime wallClock = LocalDateTime.ofInstant(now, zone).truncatedTo(ChronoUnit.MINUTES);
    while (true) {
      wallClock = times.nextExecution(wallClock.atZone(UTC)).orElseThrow().toLocalDateTime();
      Instant next = wallClock.atZone(zone).toInstant();
      if (next.isAfter(now)) {
        return next;
      }
    }
  }

  @Override
  public String toString() {
    return expression + " " + zone.getId();
  }
}
