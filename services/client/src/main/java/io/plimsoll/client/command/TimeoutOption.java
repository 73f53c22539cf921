package io.plimsoll.client.command;

import io.plimsoll.client.http.Deadline;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a command waits. */
public final class TimeoutOption {
  private static final Duration DEFAULT = Duration.ofMinutes(30);

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long to wait, such as 30, 30s, 5m or 1h. Default: 30m.")
  private @Nullable String timeout;

  /** Starts the count. */
  public Deadline start() {
    return startOr(DEFAULT);
  }

  public Deadline startOr(Duration ifNotGiven) {
    return Deadline.after(timeout == null ? ifNotGiven : parse(timeout));
  }

  public static Duration parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9})([smh]?)").matcher(text);
    long amount = parts.matches() ? Long.parseLong(parts.group(1)) : 0;
    if (amount == 0) {
      throw new InvalidInputException(
          "--timeout", "must be above zero, such as 30, 30s, 5m or 1h, not " + Text.quoted(text));
    }
    return switch (parts.group(2)) {
      case "h" -> Duration.ofHours(amount);
      case "m" -> Duration.ofMinutes(amount);
      default -> Duration.ofSeconds(amount);
    };
  }
}
