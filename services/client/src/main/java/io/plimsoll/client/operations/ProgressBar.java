package io.plimsoll.client.operations;

import java.time.Duration;

/** Draws an operation's progress as one line, short enough not to wrap. */
final class ProgressBar {
  private static final int WIDTH = 20;
  private static final String MARKER = "<=>";

  private final long startNanos = System.nanoTime();
  private int frame;

  String next(RemoteOperation operation) {
    long seconds = Duration.ofNanos(System.nanoTime() - startNanos).toSeconds();
    if (operation.total() == 0) {
      int room = WIDTH - MARKER.length();
      int left = room - Math.abs(room - frame++ % (2 * room));
      return "%s [%s] %ss".formatted(operation.type(), padded(" ".repeat(left) + MARKER), seconds);
    }
    int filled = (int) Math.min(WIDTH, WIDTH * operation.done() / operation.total());
    return "%s [%s] %s, %ss"
        .formatted(operation.type(), padded("#".repeat(filled)), operation.progress(), seconds);
  }

  private static String padded(String bar) {
    return bar + " ".repeat(WIDTH - bar.length());
  }
}
