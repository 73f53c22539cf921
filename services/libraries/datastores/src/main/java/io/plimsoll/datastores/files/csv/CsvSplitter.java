package io.plimsoll.datastores.files.csv;

import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Splits text into rows where DuckDB does, but goes on after a misplaced quote and reports it. */
final class CsvSplitter {
  /** DuckDB's own limit, which also keeps an unclosed quote from filling the heap. */
  private static final int MAX_ROW_LENGTH = 2_000_000;

  private static final int END = -1;

  private final Reader text;
  private final CsvSyntax syntax;
  private final char[] buffer = new char[8192];
  private int position;
  private int limit;
  private long index;
  private int rowLength;
  private boolean wellQuoted;

  CsvSplitter(Reader text, CsvSyntax syntax) {
    this.text = text;
    this.syntax = syntax;
  }

  boolean hasNext() throws IOException {
    rowLength = 0;
    return peek() != END;
  }

  CsvRow next() throws IOException {
    wellQuoted = true;
    boolean isQuoted = peek() == syntax.quote();
    List<String> cells = new ArrayList<>();
    do {
      cells.add(cell());
    } while (take(syntax.separator()));
    boolean isEnded = peek() != END;
    take('\r');
    take('\n');
    return new CsvRow(index++, cells, wellQuoted, isEnded, isQuoted);
  }

  private String cell() throws IOException {
    StringBuilder cell = new StringBuilder();
    // DuckDB allows one space before an opening quote.
    if (take(' ')) {
      cell.append(' ');
    }
    boolean quoted = take(syntax.quote());
    if (quoted) {
      appendQuoted(cell);
    }
    while (!endsCell(peek())) {
      char next = read();
      wellQuoted &= !quoted || next == ' ';
      cell.append(next);
    }
    return cell.toString();
  }

  private void appendQuoted(StringBuilder cell) throws IOException {
    while (peek() != END) {
      char next = read();
      if (next == syntax.escape() && (peek() == syntax.quote() || peek() == next)) {
        cell.append(read());
      } else if (next == syntax.quote()) {
        return;
      } else {
        cell.append(next);
      }
    }
    wellQuoted = false;
  }

  private boolean endsCell(int next) {
    return next == syntax.separator() || next == '\r' || next == '\n' || next == END;
  }

  private boolean take(char expected) throws IOException {
    boolean found = peek() == expected;
    if (found) {
      read();
    }
    return found;
  }

  private char read() {
    rowLength++;
    return buffer[position++];
  }

  private int peek() throws IOException {
    if (rowLength > MAX_ROW_LENGTH) {
      wellQuoted = false;
      return END;
    }
    if (position == limit) {
      FileText.stopIfInterrupted();
      position = 0;
      limit = Math.max(0, text.read(buffer));
    }
    return position < limit ? buffer[position] : END;
  }
}
