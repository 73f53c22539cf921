package io.plimsoll.client;

import java.io.IOException;

/** Finds out where this process's output goes. */
final class StandardStreams {
  private StandardStreams() {}

  /**
   * Whether both standard output and standard error are terminals that can redraw a line. A shell
   * is asked, because {@code System.console()} says nothing of standard error, and on JDK 22 to 24
   * exists without a terminal.
   */
  static boolean areTerminals() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return new ProcessBuilder("/bin/sh", "-c", "test -t 1 && test -t 2")
              .inheritIO()
              .start()
              .waitFor()
          == 0;
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
