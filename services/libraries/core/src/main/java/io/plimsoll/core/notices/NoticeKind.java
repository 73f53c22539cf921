package io.plimsoll.core.notices;

import io.plimsoll.core.input.Labelled;

/** What can happen that people are told of. */
public enum NoticeKind implements Labelled {
  OPENED,
  ESCALATED,
  RESOLVED,
  /** A check has started to error. */
  ERROR,
  INACCESSIBLE
}
