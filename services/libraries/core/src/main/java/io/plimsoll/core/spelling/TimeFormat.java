package io.plimsoll.core.spelling;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format of times that a person has given, such as dd/MM/yyyy HH:mm or %d/%m/%Y %H:%M.
 *
 * @param strptime the same with percent signs
 */
public record TimeFormat(String text, String strptime, DateOrder order) {
  private static final Pattern FIELD = Pattern.compile("'([^']*)'|([A-Za-z])\\2*");
  private static final Pattern STRPTIME =
      Pattern.compile("(?:[^%]|%-?[dmHIMS]|%[aAbByYpfgnzZ%])*+");

  public static TimeFormat parse(String field, String text) {
    String strptime = text;
    if (!text.contains("%")) {
      // People write dd/mm/yyyy too.
      String months = text.contains("M") ? text : text.replaceFirst("(?<!:)mm?(?!:)", "MM");
      strptime = FIELD.matcher(months).replaceAll(it -> Matcher.quoteReplacement(specifier(it)));
    }
    String date = strptime.replaceAll("%-?[bB]", "%m").replaceAll("%-?([dmyY])|%?.", "$1");
    if (!STRPTIME.matcher(strptime).matches() || !date.matches("(?i)dmy|mdy|ymd")) {
      throw new InvalidInputException(
          field, "must be like dd/MM/yyyy, MM/dd/yy HH:mm or %Y%m%d, not " + Text.quoted(text));
    }
    return new TimeFormat(text, strptime, DateOrder.ofFormat(field, date));
  }

  public boolean hasTimeOfDay() {
    return strptime.matches(".*%-?[HI].*");
  }

  private static String specifier(MatchResult letters) {
    if (letters.group(1) != null) {
      return letters.group(1);
    }
    int length = letters.group().length();
    return switch (letters.group().charAt(0)) {
      case 'y', 'Y', 'u' -> length == 2 ? "%y" : "%Y";
      case 'M' -> List.of("%m", "%m", "%b", "%B").get(Math.min(4, length) - 1);
      case 'd', 'D' -> "%d";
      case 'E' -> length < 4 ? "%a" : "%A";
      case 'H' -> "%H";
      case 'h' -> "%I";
      case 'm' -> "%M";
      case 's' -> "%S";
      case 'S' -> length == 2 ? "%S" : "%f";
      case 'a' -> "%p";
      case 'X', 'x', 'Z' -> "%z";
      case 'z' -> "%Z";
      case 'T' -> "T";
      default -> "%?";
    };
  }
}
