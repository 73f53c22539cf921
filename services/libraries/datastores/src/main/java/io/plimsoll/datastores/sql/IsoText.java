package io.plimsoll.datastores.sql;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The ISO 8601 that is taken for a time. Engines accept far more, such as 'yesterday'. */
public final class IsoText {
  public static final String DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

  private static final String MINUTES = ":[0-5][0-9](:[0-5][0-9]([.,][0-9]{1,9})?)?";

  private static final String TIME = "[T ][0-9]{2}" + MINUTES;

  /** A date, with or without a time of day. */
  public static final String LOCAL = DATE + "(" + TIME + ")?";

  public static final String WITH_OFFSET = DATE + TIME + "(Z|[-+][0-9]{2}(:?[0-5][0-9])?)";

  private static final String EXISTING_DATE =
      "([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
          + "|([0-9]{2}(0[48]|[2468][048]|[13579][26])|2000)-02-29)";

  private static final String EXISTING_TIME = "[T ]([01][0-9]|2[0-3])" + MINUTES;

  /** As {@link #LOCAL}, less the days and hours that do not exist and would fail a cast. */
  public static final String EXISTING_LOCAL = EXISTING_DATE + "(" + EXISTING_TIME + ")?";

  public static final String EXISTING_WITH_OFFSET =
      EXISTING_DATE + EXISTING_TIME + "(Z|[-+](0[0-9]|1[0-4])(:?[0-5][0-9])?)";

  private static final DateTimeFormatter LITERAL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private IsoText() {}

  /** A time as it is written between the quotes of an SQL literal. */
  public static String literal(LocalDateTime time) {
    return LITERAL.format(time);
  }
}
