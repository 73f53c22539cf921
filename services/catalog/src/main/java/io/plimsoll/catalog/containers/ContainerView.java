package io.plimsoll.catalog.containers;

import io.plimsoll.core.containers.ContainerSettings;

/** A container in the API. */
public record ContainerView(
    long id,
    String datastore,
    String name,
    boolean volumeTracking,
    boolean scanOnLoad,
    String timeZone) {
  static ContainerView of(Container container) {
    ContainerSettings settings = container.settings();
    return new ContainerView(
        container.id(),
        container.name().datastore(),
        container.name().name(),
        settings.volumeTracking(),
        settings.scanOnLoad(),
        settings.timeZone().getId());
  }
}
