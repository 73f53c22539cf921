package io.plimsoll.datastores;

/** One statement ran out of time. Another, which asks for less, may still succeed. */
public final class TimedOutException extends UnreadableException {
  private static final long serialVersionUID = 1;

  private final boolean behindLock;

  public TimedOutException(String message, boolean behindLock) {
    super(message);
    this.behindLock = behindLock;
  }

  /** Whether it only waited for another transaction's lock. */
  public boolean isBehindLock() {
    return behindLock;
  }
}
