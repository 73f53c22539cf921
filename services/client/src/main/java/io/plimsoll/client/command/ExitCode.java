package io.plimsoll.client.command;

/** What a command tells the pipeline that ran it, least pressing first. */
public enum ExitCode {
  OK(0),
  INCONCLUSIVE(2),
  BLOCKED(1);

  private final int code;

  ExitCode(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  /** The more pressing of the two: a known block wins over any doubt. */
  public ExitCode and(ExitCode other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
