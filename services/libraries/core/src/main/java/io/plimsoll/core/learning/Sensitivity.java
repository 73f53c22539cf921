package io.plimsoll.core.learning;

import io.plimsoll.core.input.InvalidInputException;

/** From 1, which alarms only on gross faults, to 10, which accepts many false alarms. */
public record Sensitivity(int level) {
  public static final int LEAST = 1;
  public static final int MOST = 10;

  private static final int MIDDLE = 5;

  /** Each step narrows the margins by a seventh, so the two ends differ fourfold. */
  private static final double STEP = 1.17;

  public static final Sensitivity DEFAULT = new Sensitivity(MIDDLE);

  public Sensitivity {
    if (level < LEAST || level > MOST) {
      throw new InvalidInputException(
          "sensitivity", "must be from " + LEAST + " to " + MOST + ", not " + level);
    }
  }

  /** The width of a band, as a multiple of its width by default. */
  public double width() {
    return StrictMath.pow(STEP, MIDDLE - level);
  }
}
