package io.plimsoll.core.containers;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses, from names and types alone, which columns may tell when a row came. */
public final class TimeColumns {
  private static final Pattern TIME_TYPE =
      Pattern.compile("(?i)(small)?(date(?!(multi)?range)|timestamp)[^\\[]*");
  private static final Pattern TEXT_TYPE =
      Pattern.compile("(?i)[^\\[(]*(char|text|string|clob|any)[^\\[]*|");
  private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern TIME_WORD =
      Pattern.compile("at|on|ts|dt|ds|day|when|.*(date|time|stamp)");
  private static final Pattern NEVER =
      Pattern.compile("birth.*|born|dob|expir.*|due|until|deadline|next|delet.*");
  private static final int LISTED = 8;

  /** What a name suggests, the best first. */
  public enum Hint {
    CREATION("creat.*|insert.*|added|ctime"),
    EVENT(
        "event.*|occur.*|order.*|placed|logged|recorded|received|sent|sign.*|regist.*|transaction.*|purchase.*"),
    LOAD("load.*|ingest.*|import.*"),
    NONE(""),
    CHANGE(
        "updat.*|modif.*|chang.*|edit.*|last.*|mtime|sync.*|end.*|clos.*|cancel.*|valid.*|schedul.*");

    private final Pattern word;

    Hint(String word) {
      this.word = Pattern.compile(word);
    }

    public static Hint of(String column) {
      return Stream.of(CHANGE, CREATION, EVENT, LOAD)
          .filter(hint -> hasWord(column, hint.word))
          .findFirst()
          .orElse(NONE);
    }
  }

  private TimeColumns() {}

  /** Those of a time type or of text with a time's name, the likeliest first. */
  public static List<String> likely(ContainerDescription container) {
    return container.columns().stream()
        .filter(
            it ->
                TIME_TYPE.matcher(it.type()).matches() || (isText(it) && isNamedAsTime(it.name())))
        .map(ContainerDescription.Column::name)
        .filter(name -> !hasWord(name, NEVER))
        .sorted(comparing(Hint::of))
        .toList();
  }

  /** The other text columns, of which only the values could tell. */
  public static List<String> unlikely(ContainerDescription container) {
    return container.columns().stream()
        .filter(TimeColumns::isText)
        .map(ContainerDescription.Column::name)
        .filter(name -> !isNamedAsTime(name) && !hasWord(name, NEVER))
        .toList();
  }

  /** The sentence for a container whose settings name none. */
  public static String advice(ContainerDescription container) {
    List<String> likely = likely(container);
    return "%s has no time_column. Set it to the column that tells when a row came%s."
        .formatted(
            Text.quoted(container.name()),
            likely.isEmpty()
                ? "; none of its columns looks like one"
                : ", such as "
                    + likely.stream().limit(LISTED).map(Text::quoted).collect(joining(" or ")));
  }

  private static boolean isText(ContainerDescription.Column column) {
    return TEXT_TYPE.matcher(column.type()).matches();
  }

  private static boolean isNamedAsTime(String name) {
    return hasWord(name, TIME_WORD) || name.matches("(?i)created|inserted|added|updated|modified");
  }

  private static boolean hasWord(String name, Pattern word) {
    return WORD_BREAK
        .splitAsStream(name)
        .anyMatch(it -> !it.isEmpty() && word.matcher(it.toLowerCase(Locale.ROOT)).matches());
  }
}
