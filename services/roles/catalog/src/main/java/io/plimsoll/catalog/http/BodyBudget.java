package io.plimsoll.catalog.http;

import java.util.concurrent.Semaphore;

/**
 * The share of the heap that large bodies may take between them, once they are parsed. Each body is
 * within its limit, but a dozen at once would not be.
 */
final class BodyBudget {
  /** What the densest YAML or JSON takes in memory, for each of its bytes. */
  private static final int GROWTH = 64;

  /** What any body takes at most, given the parsers' own limits. */
  private static final int MOST_KIB = 160 * 1024;

  private final Semaphore freeKib;

  BodyBudget(long heapBytes) {
    this.freeKib = new Semaphore((int) Math.max(MOST_KIB, heapBytes / 2 / 1024));
  }

  /** One request's part. */
  final class Share {
    private int heldKib;
    private boolean released;

    /** Waits for nothing: two requests that each held a part could wait for each other. */
    synchronized void growTo(int bodyBytes) {
      int moreKib = Math.min(MOST_KIB, bodyBytes / 1024 * GROWTH) - heldKib;
      if (released || !freeKib.tryAcquire(moreKib)) {
        release();
        throw HttpProblem.unavailable("Too many large requests are under way.");
      }
      heldKib += moreKib;
    }

    synchronized void release() {
      freeKib.release(heldKib);
      heldKib = 0;
      released = true;
    }
  }
}
