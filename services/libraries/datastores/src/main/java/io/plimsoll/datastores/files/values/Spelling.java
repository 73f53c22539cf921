package io.plimsoll.datastores.files.values;

/** One way in which a column's numbers or times are written. */
public interface Spelling {
  /**
   * SQL that gives a cell's text as a plain number or in ISO 8601, or else as text that is neither.
   */
  String respell(String text);
}
