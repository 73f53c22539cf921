package io.plimsoll.core.containers;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;

/**
 * Whether one kind of measurement is taken every day, and whether checks are learned from it.
 * Nothing can be learned from what is not tracked, so turning off the first turns off the second.
 */
public record Tracking(boolean on, boolean learnsChecks) {
  public Tracking {
    learnsChecks = on && learnsChecks;
  }

  static Tracking from(Fields fields, String trackingField, String learningField) {
    return new Tracking(
        fields.optional(trackingField).map(DocumentValue::flag).orElse(false),
        fields.optional(learningField).map(DocumentValue::flag).orElse(false));
  }

  /**
   * Refuses a request to learn that would do nothing, unless it also turns tracking off in so many
   * words.
   */
  void requireHonoured(Fields request, String trackingField, String learningField) {
    if (!on
        && !request.mentions(trackingField)
        && from(request, learningField, learningField).on()) {
      throw request.invalid(
          learningField,
          "needs " + trackingField + ": true, since checks are learned from its history");
    }
  }
}
