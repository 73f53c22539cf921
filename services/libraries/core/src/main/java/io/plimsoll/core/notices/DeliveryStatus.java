package io.plimsoll.core.notices;

import io.plimsoll.core.input.Labelled;

/** Where a message stands. */
public enum DeliveryStatus implements Labelled {
  QUEUED,
  RETRYING,
  DELIVERED,
  /**
   * Its destination has refused it for good, or it was a test. It is sent again only on request.
   */
  FAILED;

  public boolean hasEnded() {
    return this == DELIVERED || this == FAILED;
  }
}
