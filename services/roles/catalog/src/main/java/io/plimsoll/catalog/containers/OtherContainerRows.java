package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.OtherContainers;
import io.plimsoll.core.history.Series;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The SQL between a check and the container that it names in {@code to}. */
record OtherContainerRows(Handle handle) {

  /** How the containers that some series of a datastore name are read now. */
  OtherContainers namedBy(Collection<Series> series, String datastore) {
    return OtherContainers.namedBy(
        series,
        datastore,
        name -> new ContainerRows(handle).find(name).map(StoredContainer::settings));
  }

  /** The containers with an Active check that names this one. It reads every check. */
  List<Long> naming(ContainerName container) {
    return handle
        .select(
            """
            SELECT c.*, k.datastore, k.name AS container FROM checks c JOIN containers k ON k.id = c.container_id
            WHERE status = 'Active' AND definition LIKE '%"to":%' ORDER BY container_id
            """)
        .map(CheckRows.CHECK)
        .list()
        .stream()
        .filter(
            check ->
                OtherContainers.nameIn(
                        check.spec().rule().assertion().series(), check.container().datastore())
                    .filter(
                        it ->
                            it.equals(container)
                                || OtherContainers.asRegistered(it).equals(container))
                    .isPresent())
        .map(StoredCheck::containerId)
        .distinct()
        .toList();
  }
}
