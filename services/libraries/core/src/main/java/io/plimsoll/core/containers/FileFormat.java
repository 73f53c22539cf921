package io.plimsoll.core.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.core.spelling.TimeFormat;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a person has said of how a container's files are written. The files themselves decide all
 * that is null.
 *
 * @param type an extension without its dot, which takes the place of each file's own
 * @param header whether a CSV file has one
 * @param headerRow the row that it is in, from 1
 * @param columns the names of a CSV file's columns; empty if its header has them
 * @param quote empty if cells are never quoted
 * @param nulls all the texts that stand for NULL, apart from an empty cell
 */
public record FileFormat(
    @Nullable String type,
    @Nullable Boolean header,
    @Nullable Integer headerRow,
    List<String> columns,
    @Nullable String delimiter,
    @Nullable String quote,
    @Nullable String encoding,
    @Nullable List<String> nulls,
    @Nullable DecimalMark decimalMark,
    @Nullable TimeFormat timeFormat) {
  public static final String SETTING = "file_format";

  /** The last row that a header may be in. */
  public static final int LAST_HEADER_ROW = 100;

  private static final int MAX_NULLS = 100;
  private static final List<String> TYPES =
      List.of("csv", "tsv", "json", "jsonl", "ndjson", "parquet");
  private static final List<String> FIELDS =
      List.of(
          "type",
          "header",
          "columns",
          "delimiter",
          "quote",
          "encoding",
          "nulls",
          "decimal_mark",
          "time_format");

  public static final FileFormat NONE = from(Fields.of(Map.of()));

  public static FileFormat from(Fields given) {
    Fields fields = given.only(FIELDS);
    Optional<DocumentValue> header = fields.optional("header");
    Optional<Integer> row =
        header.filter(it -> it.scalar().matches("-?\\d+")).map(it -> it.whole(1, LAST_HEADER_ROW));
    FileFormat format =
        new FileFormat(
            fields.optional("type").map(FileFormat::typeOf).orElse(null),
            header.map(it -> row.isPresent() || it.flag()).orElse(null),
            row.orElse(null),
            fields.optional("columns").map(FileFormat::namesOf).orElse(List.of()),
            fields.optional("delimiter").map(it -> character(it, "tab", "\t")).orElse(null),
            fields.optional("quote").map(FileFormat::quoteOf).orElse(null),
            fields.optional("encoding").map(FileFormat::encodingOf).orElse(null),
            fields.optional("nulls").map(FileFormat::nullsOf).orElse(null),
            fields.optional("decimal_mark").map(FileFormat::markOf).orElse(null),
            fields
                .optional("time_format")
                .map(it -> TimeFormat.parse(it.path(), it.name()))
                .orElse(null));
    if (requireNonNullElse(format.quote, "\"").equals(format.delimiter)) {
      throw fields.invalid("delimiter", "must differ from the quote");
    }
    return format;
  }

  /** As {@link #from} reads them, without those that are not set. */
  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    Optional.ofNullable(type).ifPresent(it -> fields.put("type", it));
    Optional.ofNullable(header).ifPresent(it -> fields.put("header", it));
    Optional.ofNullable(headerRow).ifPresent(it -> fields.put("header", it));
    if (!columns.isEmpty()) {
      fields.put("columns", columns);
    }
    Optional.ofNullable(delimiter).ifPresent(it -> fields.put("delimiter", it));
    Optional.ofNullable(quote).ifPresent(it -> fields.put("quote", it.isEmpty() ? "none" : it));
    Optional.ofNullable(encoding).ifPresent(it -> fields.put("encoding", it));
    Optional.ofNullable(nulls).ifPresent(it -> fields.put("nulls", it));
    Optional.ofNullable(decimalMark)
        .ifPresent(it -> fields.put("decimal_mark", String.valueOf(it.character())));
    Optional.ofNullable(timeFormat).ifPresent(it -> fields.put("time_format", it.text()));
    return fields;
  }

  public boolean isSet() {
    return !equals(NONE);
  }

  public Charset charset() {
    return encoding == null ? UTF_8 : Charset.forName(encoding);
  }

  private static String typeOf(DocumentValue value) {
    String type = value.text().toLowerCase(Locale.ROOT);
    if (!TYPES.contains(type)) {
      throw value.invalid("must be one of " + String.join(", ", TYPES));
    }
    return type;
  }

  private static List<String> namesOf(DocumentValue value) {
    List<String> names =
        value.list().stream().map(it -> Text.name(it.path(), it.scalar())).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw value.invalid("must give each column a name of its own");
    }
    return names;
  }

  private static String quoteOf(DocumentValue value) {
    return value.text().isEmpty() ? "" : character(value, "none", "");
  }

  /** Takes a word too, for what is hard to type. */
  private static String character(DocumentValue value, String word, String meaning) {
    String text = value.text().replace("\\t", "\t");
    if (text.equalsIgnoreCase(word)) {
      return meaning;
    }
    if (!text.matches("[\\x01-\\x7E&&[^\\r\\n\\p{Alnum}]]")) {
      throw value.invalid("must be one ASCII character that is no letter or digit, or " + word);
    }
    return text;
  }

  private static String encodingOf(DocumentValue value) {
    // Python's names, such as latin-1 and utf-8-sig, are a little unlike Java's.
    String name = value.name().replaceFirst("(?i)-sig$", "").replaceFirst("(?i)^latin-", "latin");
    try {
      var unused = Charset.forName(name);
      return name;
    } catch (IllegalArgumentException e) {
      throw value.invalid("must be an encoding such as windows-1252, utf-16 or shift_jis");
    }
  }

  private static List<String> nullsOf(DocumentValue value) {
    if (value.raw() instanceof List<?> items && items.stream().anyMatch(Objects::isNull)) {
      throw value.invalid("has an empty entry. Put the word NULL in quotes");
    }
    List<DocumentValue> markers = value.raw() instanceof List<?> ? value.list() : List.of(value);
    if (markers.size() > MAX_NULLS) {
      throw value.invalid("may have at most " + MAX_NULLS + " entries");
    }
    return markers.stream().map(it -> it.scalar().strip()).toList();
  }

  private static DecimalMark markOf(DocumentValue value) {
    return switch (value.text().toLowerCase(Locale.ROOT)) {
      case ".", "point" -> DecimalMark.POINT;
      case ",", "comma" -> DecimalMark.COMMA;
      default -> throw value.invalid("must be \".\" or \",\"");
    };
  }
}
