package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;

/** An apply as it was asked for. */
@SuppressWarnings("ArrayRecordComponent")
record Submission(byte[] yaml, Sections sections, Apply.Options options, Caller caller) {
  static Submission of(byte[] yaml, Apply.Options options, Caller caller) {
    return new Submission(yaml, Sections.read(yaml), options, caller);
  }
}
