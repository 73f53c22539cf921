package io.plimsoll.datastores;

import io.plimsoll.core.containers.CommitPage;
import org.jspecify.annotations.Nullable;

/**
 * What a look at a container's log found. With neither, the container has no log.
 *
 * @param problem a sentence for why the log could not be read
 */
public record CommitsResult(@Nullable CommitPage page, @Nullable String problem) {}
