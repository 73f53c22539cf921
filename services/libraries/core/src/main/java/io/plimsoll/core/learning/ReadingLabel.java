package io.plimsoll.core.learning;

/** What people have said about a reading. */
public enum ReadingLabel {
  NONE,
  /** It fell in a quiet period: nothing is learned from it. */
  QUIET,
  /** Its anomaly was archived as Invalid: the like passes in future. */
  FALSE_ALARM,
  /** Its level is the new normal, at once. */
  REBASELINE;

  /** The label of a day that holds both readings. A person's word outlasts later readings. */
  public ReadingLabel merge(ReadingLabel later) {
    return later.compareTo(this) > 0 ? later : this;
  }
}
