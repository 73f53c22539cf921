package io.plimsoll.client.command;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.input.UnquotedScalar;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reads arguments, so that a mistake is reported under the name that the user typed. */
public final class Arguments {
  private static final char UNDECODED = 0xFFFD;

  private Arguments() {}

  public static ContainerName container(String text) {
    return ContainerName.parse("The container", decoded("The container", text));
  }

  public static String name(String option, String text) {
    return Text.name(option, decoded(option, text));
  }

  public static @Nullable LocalDate date(String option, @Nullable String text) {
    return text == null ? null : Times.parseDate(option, text);
  }

  public static @Nullable Instant time(String option, @Nullable String text) {
    return text == null ? null : Times.parseTime(option, text);
  }

  public static @Nullable Long count(String option, @Nullable String text) {
    return text == null
        ? null
        : Numbers.count(
            option, new DocumentValue(option, new UnquotedScalar(text.strip())).whole());
  }

  /** Outside a UTF-8 locale the JVM garbles other alphabets, which would name another container. */
  private static String decoded(String option, String text) {
    if (text.indexOf(UNDECODED) >= 0) {
      throw new InvalidInputException(
          option, "has characters that this locale cannot pass on. Set LC_ALL=C.UTF-8");
    }
    return text;
  }
}
