package io.plimsoll.measurer.datastores;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.scans.Reading;
import org.jspecify.annotations.Nullable;

/**
 * A reading, and what it showed the container to be.
 *
 * @param description null if the reading failed
 */
public record Inspection(Reading reading, @Nullable Description description) {}
