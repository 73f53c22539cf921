package io.plimsoll.core.checks;

import io.plimsoll.core.input.Labelled;

/** Only an Active check is judged. Invalid and Discarded are the two ways to archive one. */
public enum CheckStatus implements Labelled {
  ACTIVE("Active"),
  DRAFT("Draft"),
  INVALID("Invalid"),
  DISCARDED("Discarded");

  private final String label;

  CheckStatus(String label) {
    this.label = label;
  }

  public boolean isArchived() {
    return this == INVALID || this == DISCARDED;
  }

  @Override
  public String label() {
    return label;
  }
}
