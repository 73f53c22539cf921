package io.plimsoll.core.containers;

import java.util.List;

/**
 * Some of the containers that a sync finds.
 *
 * @param done how many it has found so far, these included
 */
public record SyncPage(List<ContainerDescription> containers, int done, int total) {}
