package io.plimsoll.core.columns.measures;

import io.plimsoll.core.columns.DayProfile;
import java.time.LocalDate;

/**
 * A day that has been compared.
 *
 * @param rows all that it had, sampled or not
 * @param greatestMove of any measure, where 1 is at an ordinary table's limit. It is negative if
 *     the day was faulty and has been accepted.
 * @param faulty whether later days are to learn nothing from it
 */
public record PastDay(DayProfile profile, long rows, double greatestMove, boolean faulty) {
  public LocalDate day() {
    return profile.day();
  }

  boolean isAccepted() {
    return greatestMove < 0;
  }

  PastDay accepted() {
    return new PastDay(profile, rows, -1, false);
  }
}
