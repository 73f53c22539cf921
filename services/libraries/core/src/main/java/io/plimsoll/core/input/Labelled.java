package io.plimsoll.core.input;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** An enum constant with a name in the API. */
public interface Labelled {
  String name();

  /** The constant's own name in lower case, unless the enum says otherwise. */
  default String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Finds a constant by its label, whatever the letter case, and with _ or - for a space. */
  static <E extends Enum<E> & Labelled> E parse(String field, String text, Class<E> type) {
    return parse(field, text, List.of(type.getEnumConstants()));
  }

  static <E extends Labelled> E parse(String field, String text, List<E> choices) {
    for (E choice : choices) {
      if (choice.label().equals(text)) {
        return choice;
      }
    }
    return choices.stream()
        .filter(choice -> folded(choice.label()).equals(folded(text)))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    field,
                    "must be one of %s, not %s%s"
                        .formatted(
                            choices.stream().map(Labelled::label).collect(joining(", ")),
                            Text.quoted(text),
                            SpellingSuggestions.hint(
                                text, choices.stream().map(Labelled::label).toList()))));
  }

  private static String folded(String label) {
    return label.strip().toLowerCase(Locale.ROOT).replace('_', ' ').replace('-', ' ');
  }
}
