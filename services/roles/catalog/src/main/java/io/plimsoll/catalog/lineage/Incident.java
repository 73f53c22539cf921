package io.plimsoll.catalog.lineage;

import io.plimsoll.catalog.anomalies.AnomalyView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One open anomaly, or a cascade: a failing container with the anomalies downstream of it.
 *
 * @param cause the container where a cascade starts; null for an anomaly by itself
 * @param anomalies the cause's own, of which an Inaccessible or erroring one may have none
 * @param affected those of the containers downstream
 */
public record Incident(
    @Nullable RelatedContainer cause, List<AnomalyView> anomalies, List<AnomalyView> affected) {
  public long affectedContainers() {
    return affected.stream().map(it -> List.of(it.datastore(), it.container())).distinct().count();
  }
}
