package io.plimsoll.core.rules;

import io.plimsoll.core.input.Labelled;

/**
 * The built-in patterns of {@code invalid_count}. They keep to what the regular expressions of
 * every database share, and hold no backslash.
 */
public enum ValueFormat implements Labelled {
  /** A day that exists, as in 2026-03-04. */
  DATE(
      "[0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
          + "|([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29"),
  EMAIL(
      "[A-Za-z0-9_%+'-]+([.][A-Za-z0-9_%+'-]+)*@([A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?[.])+[A-Za-z]{2,}"),
  /** Mainland China's, of 18 characters or the older 15. The check digit is not worked out. */
  ID_CARD(
      "[1-9][0-9]{5}((18|19|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])[0-9]{3}[0-9Xx]"
          + "|[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])[0-9]{3})"),
  /** A mobile number in mainland China. */
  PHONE("([+]?86[ -]?)?1[3-9][0-9]{9}"),
  /** A landline in mainland China, with or without its area code and an extension. */
  TELEPHONE("(0[0-9]{2,3}[ -]?)?[2-9][0-9]{6,7}(-[0-9]{1,6})?"),
  CURRENCY("-?([$]|€|£|¥|￥)?([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)([.][0-9]{1,2})?"),
  NUMERIC("[+-]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?");

  private final String pattern;

  ValueFormat(String pattern) {
    this.pattern = "^(" + pattern + ")$";
  }

  String pattern() {
    return pattern;
  }
}
