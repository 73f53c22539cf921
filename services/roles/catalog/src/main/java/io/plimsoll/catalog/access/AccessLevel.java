package io.plimsoll.catalog.access;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** What a user may do on one datastore. Each level includes those before it. */
public enum AccessLevel implements Labelled {
  REPORTER,
  VIEWER,
  DRAFTER,
  AUTHOR,
  EDITOR;

  @Override
  public String label() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }
}
