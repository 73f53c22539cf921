package io.plimsoll.client;

import java.io.IOException;
import java.io.Writer;

/** What a command wrote. It shows only what was flushed, and can be waited on. */
final class Transcript extends Writer {
  private final StringBuilder written = new StringBuilder();
  private String flushed = "";
  private boolean closed;

  @Override
  public synchronized void write(char[] characters, int offset, int length) {
    written.append(characters, offset, length);
  }

  @Override
  public synchronized void flush() throws IOException {
    if (closed) {
      throw new IOException("Broken pipe");
    }
    flushed = written.toString();
    notifyAll();
  }

  @Override
  public synchronized void close() {
    closed = true;
  }

  synchronized void awaitText(String text) throws InterruptedException {
    while (!flushed.contains(text)) {
      wait();
    }
  }

  synchronized String text() {
    return flushed;
  }
}
