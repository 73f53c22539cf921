package io.plimsoll.catalog.operations;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** What an operation does. */
enum OperationType implements Labelled {
  SCAN,
  SYNC,
  PROFILE,
  VALIDATE,
  IMPORT,
  REBASELINE,
  BACKFILL;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
