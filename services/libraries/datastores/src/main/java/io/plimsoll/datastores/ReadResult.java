package io.plimsoll.datastores;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.scans.Reading;
import org.jspecify.annotations.Nullable;

/**
 * A reading, and what it showed the container to be.
 *
 * @param description null if the reading failed
 */
public record ReadResult(Reading reading, @Nullable ContainerDescription description) {}
