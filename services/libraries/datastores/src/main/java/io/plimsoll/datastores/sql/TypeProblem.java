package io.plimsoll.datastores.sql;

/** Why a column of a file is text, where a check may need more. Each answer may read rows. */
public interface TypeProblem {
  /** What its values leave open. */
  enum Doubt {
    NONE,
    DECIMAL_MARK,
    DATE_ORDER,
    /** Most of them are times, which text cannot be compared with. */
    STRAY_AMONG_TIMES,
    NULLS
  }

  TypeProblem NONE = of("");

  /** Of one that has the same cause whatever is needed. */
  static TypeProblem of(String sentences) {
    return times -> sentences;
  }

  /** Sentences, or nothing, on why it holds no times, or else no numbers. */
  String explain(boolean times);

  default Doubt doubt() {
    return Doubt.NONE;
  }
}
