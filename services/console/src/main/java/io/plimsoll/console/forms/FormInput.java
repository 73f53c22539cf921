package io.plimsoll.console.forms;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.UnquotedScalar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a form asks for.
 *
 * @param path where its value goes in the request
 * @param options a choice's, or suggestions for any other
 */
public record FormInput(
    List<String> path, String label, Type type, String hint, List<Option> options) {
  public static final FormInput SEARCH = text("q", "Search", "");

  private static final CSVFormat COMMAS =
      CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get();

  /** Reads nothing between two commas as null, and an empty text only from quotes. */
  private static final CSVFormat ITEMS =
      COMMAS.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  /** How it is shown and read. A percentage is typed in percent, and sent as a fraction. */
  public enum Type {
    TEXT,
    NUMBER,
    DATE,
    PERCENT,
    LIST,
    CODE,
    PROSE,
    CHOICE,
    FLAG,
    PASSWORD
  }

  /** A value, and the words for it. */
  public record Option(String value, String label) {}

  /** Takes a path with dots between its steps. */
  public static FormInput of(String path, String label, Type type, String hint) {
    return new FormInput(List.of(path.split("\\.", -1)), label, type, hint, List.of());
  }

  public static FormInput text(String path, String label, String hint) {
    return of(path, label, Type.TEXT, hint);
  }

  public static FormInput flag(String path, String label, String hint) {
    return of(path, label, Type.FLAG, hint);
  }

  /** A choice that can be left at {@code none}. */
  public static FormInput optionalChoice(
      String path, String label, String none, List<Option> options) {
    return choice(path, label, "", orNone(none, options));
  }

  public static FormInput choice(String path, String label, String hint, List<Option> options) {
    return of(path, label, Type.CHOICE, hint).withOptions(options);
  }

  public static List<Option> options(Labelled... values) {
    return plain(Stream.of(values).map(Labelled::label).toList());
  }

  public static List<Option> plain(List<String> values) {
    return values.stream().map(it -> new Option(it, it)).toList();
  }

  /** The options, after one that stands for no value. */
  public static List<Option> orNone(String label, List<Option> options) {
    return Stream.concat(Stream.of(new Option("", label)), options.stream()).toList();
  }

  public FormInput withOptions(List<Option> others) {
    return new FormInput(path, label, type, hint, others);
  }

  /**
   * A select shows its first option for a value that it lacks, such as another spelling, and would
   * then send that.
   */
  FormInput withOptionFor(String value) {
    return type != Type.CHOICE
            || value.isEmpty()
            || options.stream().anyMatch(it -> it.value().equals(value))
        ? this
        : withOptions(
            Stream.concat(options.stream(), Stream.of(new Option(value, value))).toList());
  }

  public String name() {
    return String.join(".", path);
  }

  /** What was typed, as a request holds it. Blank is null, which in an edit clears the field. */
  @Nullable Object read(String typed) {
    String text = typed.strip();
    if (text.isEmpty()) {
      return type == Type.FLAG ? Boolean.FALSE : null;
    }
    return switch (type) {
      case TEXT, NUMBER, DATE, CHOICE, FLAG -> new UnquotedScalar(text);
      case CODE, PROSE, PASSWORD -> typed.replace("\r\n", "\n");
      case PERCENT ->
          Numbers.plain(Numbers.parse(name(), text.replaceFirst("\\s*%$", "")).movePointLeft(2));
      case LIST -> items(text);
    };
  }

  /** A request's value, as it would be typed. */
  public String write(@Nullable Object value) {
    if (value == null || value.equals(false)) {
      return "";
    }
    if (value instanceof Map<?, ?>) {
      return write(List.of(value));
    }
    if (value instanceof List<?> items) {
      return items.stream().flatMap(this::writeItem).map(COMMAS::format).collect(joining(", "));
    }
    DocumentValue given = new DocumentValue(name(), value);
    return type == Type.PERCENT
        ? Numbers.plain(given.decimal().movePointRight(2)).toPlainString()
        : given.scalar();
  }

  /** Each entry of a map is an item of its own, such as {@code amount: number}. */
  private Stream<String> writeItem(Object item) {
    return item instanceof Map<?, ?> entries
        ? entries.entrySet().stream()
            .map(it -> it.getKey() + (it.getValue() == null ? "" : ": " + write(it.getValue())))
        : Stream.of(write(item));
  }

  private List<String> items(String text) {
    try (CSVParser parser = CSVParser.parse(text, ITEMS)) {
      return parser.stream().flatMap(record -> record.stream()).filter(Objects::nonNull).toList();
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidInputException(
          name(), "has a double quote that is not closed, or text right after one");
    }
  }
}
