package io.plimsoll.core.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A type as any engine spells it, taken apart so that two can be compared.
 *
 * @param name in lower case, without what stands in parentheses
 * @param arguments what stands there: sizes, an enum's values, or a structure's members. Of an
 *     array, the type of its elements.
 */
record ColumnType(Family family, String name, List<String> arguments) {
  private static final int UNLIMITED = Integer.MAX_VALUE;
  private static final int USUAL_FRACTION_DIGITS = 6;

  /** Each with the names that engines give it. */
  enum Family {
    INTEGER("u?(tiny|small|medium|big|huge)?int(eger|[0-9]+)?( unsigned)?( zerofill)?|long"),
    DECIMAL("(numeric|decimal|dec|number|bignumeric)( unsigned)?"),
    FLOAT("(real|float[0-9]*|double( precision)?)( unsigned)?"),
    TEXT("n?(var|bp)?char(acter)?2?( varying)?|(tiny|medium|long|n|ci)?text|(fixed)?string|n?clob"),
    BOOLEAN("bool(ean)?"),
    DATE("date(32)?"),
    TIMESTAMP("timestamp(_n?s|_ms|_?ntz| without time zone)?|(small)?datetime(2|64)?"),
    INSTANT("timestamp(_?l?tz| with (local )?time zone)|datetimeoffset"),
    TIME("time( without time zone)?"),
    BINARY("(var)?binary|bytea|bytes|(tiny|medium|long)?blob"),
    JSON("jsonb?"),
    ENUM("enum(8|16)?|set"),
    STRUCT("struct|row"),
    ARRAY("array"),
    OTHER("(?s).*");

    private final Pattern names;

    Family(String names) {
      this.names = Pattern.compile(names);
    }

    private static Family of(String name) {
      return Stream.of(values())
          .filter(it -> it.names.matcher(name).matches())
          .findFirst()
          .orElse(OTHER);
    }

    /** The family that stands for all numbers, all times or all texts. */
    private Family broadly() {
      return switch (this) {
        case INTEGER, FLOAT -> DECIMAL;
        case DATE, TIMESTAMP, INSTANT -> TIME;
        case ENUM -> TEXT;
        case STRUCT, ARRAY -> JSON;
        default -> this;
      };
    }
  }

  static ColumnType of(String spelling) {
    String type = spelling.strip().toLowerCase(Locale.ROOT);
    if (type.endsWith("[]")) {
      return new ColumnType(Family.ARRAY, "array", List.of(type.substring(0, type.length() - 2)));
    }
    int open = type.indexOf('(');
    int close = type.lastIndexOf(')');
    if (open < 0 || close < open) {
      return new ColumnType(Family.of(type), type, List.of());
    }
    String name = type.substring(0, open).strip() + type.substring(close + 1);
    return new ColumnType(Family.of(name), name, split(type.substring(open + 1, close)));
  }

  /** Whether the other is this type, or a wider one. */
  boolean fitsIn(ColumnType other) {
    if (equals(other)) {
      return true;
    }
    if (family != other.family) {
      return switch (other.family) {
        case DECIMAL -> family == Family.INTEGER && digits() <= other.digits();
        case FLOAT -> family == Family.INTEGER && (other.isDouble() || bits() <= Short.SIZE);
        case INTEGER -> family == Family.DECIMAL && scale() == 0 && digits() < other.digits();
        case TEXT -> family == Family.ENUM;
        default -> false;
      };
    }
    return switch (family) {
      case INTEGER -> bits() <= other.bits() && (isUnsigned() || !other.isUnsigned());
      case DECIMAL -> digits() <= other.digits() && scale() <= other.scale();
      case FLOAT -> !isDouble() || other.isDouble();
      case TEXT, BINARY -> length() <= other.length();
      case TIMESTAMP, INSTANT, TIME ->
          size(0, USUAL_FRACTION_DIGITS) <= other.size(0, USUAL_FRACTION_DIGITS);
      case BOOLEAN, DATE, JSON -> true;
      case ENUM -> other.arguments.containsAll(arguments);
      case ARRAY, STRUCT ->
          arguments.stream().allMatch(it -> other.arguments.stream().anyMatch(to -> fits(it, to)));
      case OTHER -> false;
    };
  }

  /** Whether both are numbers, both are times, and so on. */
  boolean isLike(ColumnType other) {
    return family.broadly() == other.family.broadly()
        && (family != Family.OTHER || name.equals(other.name));
  }

  /** Whether a column of this type will do where a check asks for the other. Sizes do not count. */
  boolean satisfies(ColumnType wanted) {
    if (Set.of("number", "numeric", "time", "text", "string", "json").contains(wanted.name)) {
      return isLike(wanted);
    }
    return switch (wanted.family) {
      case INTEGER -> family == Family.INTEGER || (family == Family.DECIMAL && scale() == 0);
      case DECIMAL, FLOAT -> family == Family.DECIMAL || family == Family.FLOAT;
      case TIMESTAMP -> family == Family.TIMESTAMP || family == Family.INSTANT;
      case BOOLEAN -> family == Family.BOOLEAN || equals(of("tinyint(1)"));
      case OTHER -> name.equals(wanted.name);
      default -> family == wanted.family;
    };
  }

  /** A member of a structure starts with its name. */
  private boolean fits(String member, String other) {
    int type =
        family == Family.ARRAY
            ? 0
            : member.indexOf(' ', member.startsWith("\"") ? member.indexOf('"', 1) : 0) + 1;
    return other.startsWith(member.substring(0, type))
        && of(member.substring(type)).fitsIn(of(other.substring(type)));
  }

  private boolean isUnsigned() {
    return name.startsWith("u") || name.contains("unsigned");
  }

  /** Of an integer, without its sign. */
  private int bits() {
    int width =
        switch (name.replaceAll("^u| .*", "")) {
          case "tinyint", "int1" -> 8;
          case "smallint", "int2", "int16" -> 16;
          case "mediumint" -> 24;
          case "bigint", "int8", "int64", "long" -> 64;
          case "hugeint", "int128" -> 128;
          default -> 32;
        };
    return isUnsigned() ? width : width - 1;
  }

  /** Before the decimal point. */
  private int digits() {
    if (family == Family.INTEGER) {
      return (int) Math.ceil(bits() * Math.log10(2));
    }
    return arguments.isEmpty() ? UNLIMITED : size(0, UNLIMITED) - scale();
  }

  private int scale() {
    return arguments.isEmpty() ? UNLIMITED : size(1, 0);
  }

  private boolean isDouble() {
    return name.startsWith("double") || name.equals("float8") || name.equals("float64");
  }

  private int length() {
    return size(0, name.startsWith("tiny") ? 255 : UNLIMITED);
  }

  private int size(int place, int otherwise) {
    String number = place < arguments.size() ? arguments.get(place).replaceAll(" .*", "") : "";
    return number.matches("[0-9]{1,9}") ? Integer.parseInt(number) : otherwise;
  }

  /** At the commas that are neither in parentheses nor in quotes. */
  private static List<String> split(String list) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    char quote = 0;
    for (int at = 0; at < list.length(); at++) {
      char next = list.charAt(at);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (next == '\'' || next == '"') {
        quote = next;
      } else if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      } else if (next == ',' && depth == 0) {
        parts.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    parts.add(list.substring(start).strip());
    return parts;
  }
}
