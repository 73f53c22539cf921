package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.names.ContainerNames;
import io.plimsoll.checkfile.CheckFileSections;
import io.plimsoll.core.containers.ContainerName;
import java.util.Map;

/** An apply as it was asked for. */
@SuppressWarnings("ArrayRecordComponent")
record ApplyRequest(byte[] yaml, CheckFileSections sections, ApplyOptions options, Caller caller) {
  static ApplyRequest of(byte[] yaml, ApplyOptions options, Caller caller) {
    return new ApplyRequest(yaml, CheckFileSections.read(yaml), options, caller);
  }

  ApplyRequest resolved(ContainerNames names) {
    return with(
        names.resolveForDefinition(sections.tables(it -> caller.may(Permission.DRAFT, it))));
  }

  /** With the containers that its entries' names mean. */
  ApplyRequest with(Map<ContainerName, ContainerName> meant) {
    return new ApplyRequest(
        yaml, new CheckFileSections(sections.documents(), meant), options, caller);
  }
}
