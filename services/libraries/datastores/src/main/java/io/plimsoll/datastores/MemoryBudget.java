package io.plimsoll.datastores;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The memory that all of a process's file datastores share. It is cut into equal shares, and a
 * datastore holds one for as long as it has a statement running. Statements wait in turn.
 */
public final class MemoryBudget {
  /** Less than this reads only narrow files. */
  private static final int USUAL_SHARE_MIB = 512;

  private static final int DEFAULT_SHARES = 2;

  private final Deque<Object> waiting = new ArrayDeque<>();
  private final int shareMib;
  private int free;

  private MemoryBudget(int totalMib, int datastores) {
    free = Math.max(1, Math.min(datastores, totalMib / USUAL_SHARE_MIB));
    shareMib = totalMib / free;
  }

  /** Takes null for the default total. */
  public static MemoryBudget of(@Nullable Integer totalMib, int datastores) {
    int usual = USUAL_SHARE_MIB * Math.max(1, Math.min(DEFAULT_SHARES, datastores));
    return new MemoryBudget(requireNonNullElse(totalMib, usual), datastores);
  }

  public int shareMib() {
    return shareMib;
  }

  /** One for each datastore. */
  public Claim newClaim() {
    return new Claim();
  }

  /** One datastore's use of the budget. */
  public final class Claim {
    private int running;

    private Claim() {}

    /** Waits until a statement may run. */
    public void enter() throws InterruptedException {
      Object turn = new Object();
      synchronized (MemoryBudget.this) {
        waiting.add(turn);
        try {
          while (!turn.equals(waiting.peek()) || (running == 0 && free == 0)) {
            MemoryBudget.this.wait();
          }
          free -= running++ == 0 ? 1 : 0;
        } finally {
          waiting.remove(turn);
          MemoryBudget.this.notifyAll();
        }
      }
    }

    public void leave() {
      synchronized (MemoryBudget.this) {
        free += --running == 0 ? 1 : 0;
        MemoryBudget.this.notifyAll();
      }
    }
  }
}
