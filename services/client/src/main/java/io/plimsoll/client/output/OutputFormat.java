package io.plimsoll.client.output;

import java.util.Locale;

/** How results are written. */
public enum OutputFormat {
  TABLE,
  JSON,
  CSV;

  /** As it is typed, which is how the shell completes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
