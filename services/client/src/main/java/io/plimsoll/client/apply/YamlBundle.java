package io.plimsoll.client.apply;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Several YAML files as one stream of documents, which can trace a line back to its file. */
final class YamlBundle {
  private static final Pattern OWN_START = Pattern.compile("%|---(\\s|$)");

  private final StringBuilder body = new StringBuilder();
  private final List<Part> parts = new ArrayList<>();
  private int lines;

  /** A file whose first line is line {@code offset + 1} of the body. */
  private record Part(String file, int offset, int lines) {}

  /**
   * Adds a file whose line breaks are line feeds.
   *
   * @return false if it has only comments, and so was left out
   */
  boolean add(String file, String text) {
    Optional<String> first =
        text.lines().filter(line -> !line.isBlank() && !line.strip().startsWith("#")).findFirst();
    if (first.isEmpty()) {
      return false;
    }
    if (!parts.isEmpty()) {
      // Without the end marker, this file's opening comments could continue a block of text.
      append(OWN_START.matcher(first.get()).lookingAt() ? "...\n" : "...\n---\n");
    }
    int offset = lines;
    append(text.endsWith("\n") ? text : text + "\n");
    parts.add(new Part(file, offset, lines - offset));
    return true;
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  String body() {
    return body.toString();
  }

  /** As {@code file:line}. A fault on a marker is one that the file before it left open. */
  String locate(int line) {
    Part found = parts.get(0);
    for (Part part : parts) {
      if (part.offset() < line) {
        found = part;
      }
    }
    return found.file() + ":" + Math.min(line - found.offset(), found.lines());
  }

  private void append(String wholeLines) {
    body.append(wholeLines);
    lines += (int) wholeLines.lines().count();
  }
}
