package io.plimsoll.client.output;

/** How results are written. */
public enum Format {
  TABLE,
  JSON,
  CSV
}
