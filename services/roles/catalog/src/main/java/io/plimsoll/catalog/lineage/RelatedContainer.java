package io.plimsoll.catalog.lineage;

import io.plimsoll.core.containers.ContainerName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container that lies upstream or downstream of another.
 *
 * @param containerId null if it is not registered
 * @param distance the fewest edges between the two
 * @param erroring whether the latest result of one of its Active checks is an error
 * @param anomalyIds its open anomalies
 */
public record RelatedContainer(
    String datastore,
    String container,
    @Nullable Long containerId,
    int distance,
    boolean inaccessible,
    boolean erroring,
    List<Long> anomalyIds) {
  ContainerName name() {
    return new ContainerName(datastore, container);
  }

  RelatedContainer at(int otherDistance) {
    return new RelatedContainer(
        datastore, container, containerId, otherDistance, inaccessible, erroring, anomalyIds);
  }

  RelatedContainer withAnomaliesOf(RelatedContainer same) {
    return new RelatedContainer(
        datastore,
        container,
        containerId,
        distance,
        inaccessible,
        erroring,
        Stream.concat(anomalyIds.stream(), same.anomalyIds.stream()).toList());
  }

  /** The same three conditions that make a container failing in a notification. */
  public boolean fails() {
    return inaccessible || erroring || !anomalyIds.isEmpty();
  }
}
