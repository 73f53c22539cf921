package io.plimsoll.catalog.containers;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import org.jspecify.annotations.Nullable;

/**
 * A registered container.
 *
 * @param foundAs what a sync or a validation found it to be
 * @param inaccessibleReason null while it is Available
 * @param summary what its Active {@code auto} check has concluded of it; null without one, or
 *     before the first reading
 */
public record StoredContainer(
    long id,
    ContainerName name,
    ContainerSettings settings,
    ContainerDescription.@Nullable Kind foundAs,
    @Nullable String inaccessibleReason,
    @Nullable String summary) {}
