package io.plimsoll.checkfile.yaml;

import org.jspecify.annotations.Nullable;

/** A refusal that can point at the line of a file that caused it. */
public abstract class LocatableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  protected LocatableException(String message) {
    super(message);
  }

  /** Counted from 1. Null if no line is known. */
  public abstract @Nullable Integer line();

  /** The same refusal, at that line. */
  public abstract LocatableException atLine(int line);

  /** The same refusal, of an entry that covers several containers, for one of them. */
  public LocatableException withSubject(String container) {
    return this;
  }
}
