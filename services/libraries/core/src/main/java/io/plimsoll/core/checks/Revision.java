package io.plimsoll.core.checks;

/** Orders the versions of a definition. Of two, the higher wins. */
public record Revision(long number) {
  /** Of a definition that nobody has written. */
  public static final Revision NONE = new Revision(0);

  public Revision next() {
    return new Revision(number + 1);
  }

  public boolean isAfter(Revision other) {
    return number > other.number;
  }
}
