package io.plimsoll.datastores.sql;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The ISO 8601 that is taken for a time. Engines accept far more, such as 'yesterday'. */
public final class IsoText {
  public static final String DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

  private static final String TIME = "[T ][0-9]{2}:[0-5][0-9](:[0-5][0-9]([.,][0-9]{1,9})?)?";

  /** A date, with or without a time of day. */
  public static final String LOCAL = DATE + "(" + TIME + ")?";

  public static final String WITH_OFFSET = DATE + TIME + "(Z|[-+][0-9]{2}(:?[0-5][0-9])?)";

  private static final DateTimeFormatter LITERAL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private IsoText() {}

  /** A time as it is written between the quotes of an SQL literal. */
  public static String literal(LocalDateTime time) {
    return LITERAL.format(time);
  }
}
