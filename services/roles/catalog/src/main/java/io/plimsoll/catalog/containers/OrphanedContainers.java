package io.plimsoll.catalog.containers;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.Text;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The containers whose datastore has left the configuration. */
public final class OrphanedContainers {

  private static final Logger LOG = LoggerFactory.getLogger(OrphanedContainers.class);
  private static final int MOST_NAMED = 20;

  private OrphanedContainers() {}

  /** Logs one warning for each such datastore. */
  public static void report(Database database, KnownDatastores datastores) {
    database.read(handle -> new ContainerRows(handle).ids()).keySet().stream()
        .filter(name -> !datastores.kinds().containsKey(name.datastore()))
        .collect(groupingBy(ContainerName::datastore))
        .forEach(
            (datastore, containers) ->
                LOG.warn(
                    "The datastore {} is no longer configured, so these containers are not measured and their schedules are stopped: {}. They keep their checks and history, and resume if you configure it again.",
                    Text.quoted(datastore),
                    listed(containers)));
  }

  private static String listed(List<ContainerName> containers) {
    String named =
        containers.stream()
            .map(it -> Text.shortened(it.toString()))
            .sorted()
            .limit(MOST_NAMED)
            .collect(joining(", "));
    int more = containers.size() - MOST_NAMED;
    return more > 0 ? named + " and " + more + " more" : named;
  }
}
