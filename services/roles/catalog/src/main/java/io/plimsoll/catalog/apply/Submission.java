package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.containers.ContainerNames;
import io.plimsoll.core.containers.ContainerName;
import java.util.Map;

/** An apply as it was asked for. */
@SuppressWarnings("ArrayRecordComponent")
record Submission(byte[] yaml, Sections sections, Apply.Options options, Caller caller) {
  static Submission of(byte[] yaml, Apply.Options options, Caller caller) {
    return new Submission(yaml, Sections.read(yaml), options, caller);
  }

  Submission resolved(ContainerNames names) {
    return with(names.toDefine(sections.tables(caller)));
  }

  /** With the containers that its entries' names mean. */
  Submission with(Map<ContainerName, ContainerName> meant) {
    return new Submission(yaml, new Sections(sections.documents(), meant), options, caller);
  }
}
