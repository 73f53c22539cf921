package io.plimsoll.catalog.containers;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;

/** A registered container. */
public record Container(long id, ContainerName name, ContainerSettings settings) {}
