package io.plimsoll.core.input;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * One value of a JSON or YAML document, which knows its path and converts itself or says why not.
 */
public record DocumentValue(String path, Object raw) {
  private static final Set<String> YES = Set.of("true", "yes", "on");
  private static final Set<String> NO = Set.of("false", "no", "off");

  public String text() {
    if (raw instanceof UnquotedScalar unquoted) {
      return unquoted.text();
    }
    if (raw instanceof String text) {
      return text;
    }
    throw invalid("must be text in quotes");
  }

  public String name() {
    return Text.name(path, text());
  }

  public String prose() {
    return Text.prose(path, text());
  }

  /** Text, a number or a flag, as text. */
  public String scalar() {
    if (raw instanceof Number) {
      return decimal().toPlainString();
    }
    return raw instanceof Boolean ? raw.toString() : prose();
  }

  public BigDecimal decimal() {
    if (raw instanceof UnquotedScalar unquoted) {
      return Numbers.parse(path, unquoted.text());
    }
    if (raw instanceof Number number) {
      return Numbers.parse(path, number.toString());
    }
    throw invalid(raw instanceof String ? "must be a number, without quotes" : "must be a number");
  }

  public long whole() {
    try {
      return decimal().longValueExact();
    } catch (ArithmeticException e) {
      throw invalid("must be a whole number that fits in 64 bits");
    }
  }

  public int whole(int min, int max) {
    long value = whole();
    if (value < min || value > max) {
      throw invalid("must be from %d to %d, not %d".formatted(min, max, value));
    }
    return (int) value;
  }

  public boolean flag() {
    if (raw instanceof Boolean flag) {
      return flag;
    }
    String word =
        raw instanceof UnquotedScalar unquoted ? unquoted.text().toLowerCase(Locale.ROOT) : "";
    if (YES.contains(word) || NO.contains(word)) {
      return YES.contains(word);
    }
    throw invalid("must be true or false");
  }

  public Instant time() {
    return Times.parseTime(path, text());
  }

  public LocalDate date() {
    return Times.parseDate(path, text());
  }

  public ZoneId zone() {
    return Times.parseZone(path, text());
  }

  public <E extends Enum<E> & Labelled> E choice(Class<E> type) {
    return Labelled.parse(path, text(), type);
  }

  public List<DocumentValue> list() {
    if (!(raw instanceof List<?> items)) {
      throw invalid("must be a list");
    }
    List<DocumentValue> values = new ArrayList<>();
    for (Object item : items) {
      String itemPath = path + "[" + values.size() + "]";
      if (item == null) {
        throw new InvalidInputException(itemPath, "must not be empty");
      }
      values.add(new DocumentValue(itemPath, item));
    }
    return values;
  }

  public Fields fields() {
    if (raw instanceof Map<?, ?> entries) {
      return new Fields(path, entries);
    }
    throw invalid(
        path.isEmpty()
            ? "The document must be an object of named fields"
            : "must be an object of named fields");
  }

  public InvalidInputException invalid(String problem) {
    return new InvalidInputException(path, problem);
  }
}
