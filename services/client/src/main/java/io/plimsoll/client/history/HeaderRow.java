package io.plimsoll.client.history;

import static java.text.Normalizer.Form.NFKC;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * The row that names a file's columns. Finding it also finds the delimiter.
 *
 * @param offset where it starts in the text
 * @param line its line, from 1
 * @param names in lower case, with _ for a space
 */
record HeaderRow(int offset, long line, char delimiter, List<String> names) {
  private static final String DELIMITERS = ",;\t|";
  private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\h]*\n");
  private static final Pattern SPACES = Pattern.compile("[\\s\\h\\p{Cf}]+");

  /** Only these are normalized: a footnote's raised 2 must not become a digit. */
  private static final Pattern FULL_WIDTH = Pattern.compile("[０-９，－．／：]+");

  private static final int MAX_LINES_ABOVE = 200;
  private static final int MAX_CHARACTERS = 64 * 1024;

  /** The first row that has all of the required names. */
  static Optional<HeaderRow> find(String text, List<String> required) {
    Matcher declared = DECLARED.matcher(text);
    String delimiters = declared.lookingAt() ? declared.group(1) + DELIMITERS : DELIMITERS;
    int offset = 0;
    for (int line = 1; line <= MAX_LINES_ABOVE + 1 && offset < text.length(); line++) {
      String rest = text.substring(offset, Math.min(text.length(), offset + MAX_CHARACTERS));
      for (int i = 0; i < delimiters.length(); i++) {
        List<String> names = firstRow(rest, delimiters.charAt(i));
        if (names.containsAll(required)) {
          return Optional.of(new HeaderRow(offset, line, delimiters.charAt(i), names));
        }
      }
      int end = text.indexOf('\n', offset);
      offset = end < 0 ? text.length() : end + 1;
    }
    return Optional.empty();
  }

  static CSVParser parser(String text, char delimiter) throws IOException {
    return CSVParser.parse(
        text,
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get());
  }

  /** The field with plain digits, single plain spaces and no padding. */
  static String tidied(String field) {
    if (isTidy(field)) {
      return field;
    }
    String narrow =
        FULL_WIDTH.matcher(field).replaceAll(wide -> Normalizer.normalize(wide.group(), NFKC));
    return SPACES.matcher(narrow).replaceAll(" ").strip();
  }

  static List<String> namesIn(List<String> fields) {
    return fields.stream()
        .map(field -> tidied(field).toLowerCase(Locale.ROOT).replace(' ', '_'))
        .toList();
  }

  /** Most fields are ASCII without a space, which no pattern would change. */
  private static boolean isTidy(String field) {
    boolean tidy = true;
    for (int index = 0; tidy && index < field.length(); index++) {
      tidy = field.charAt(index) > ' ' && field.charAt(index) <= '~';
    }
    return tidy;
  }

  private static List<String> firstRow(String text, char delimiter) {
    try (CSVParser parser = parser(text, delimiter)) {
      return parser.stream().findFirst().map(row -> namesIn(row.toList())).orElse(List.of());
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      // A title need not be valid CSV, nor a declared delimiter a usable one.
      return List.of();
    }
  }
}
