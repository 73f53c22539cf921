package io.plimsoll.client.history;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;

/**
 * One field of a file, without its padding.
 *
 * @param line where its row starts, from 1
 */
record CsvCell(String file, long line, String column, String text) {
  boolean isEmpty() {
    return text.isEmpty();
  }

  /**
   * Says what is wrong with the value. {@code problem} continues a sentence that starts with it.
   */
  InvalidInputException invalid(String problem) {
    return new InvalidInputException(
        "", "%s, line %s: %s %s %s".formatted(file, line, column, Text.quoted(text), problem));
  }
}
