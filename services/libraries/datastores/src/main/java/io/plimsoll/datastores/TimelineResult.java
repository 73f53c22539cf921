package io.plimsoll.datastores;

import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * What reading a container's timeline found.
 *
 * @param reading holds the exact row count if there is a timeline. It has failed if the container
 *     could not be read at all.
 * @param problem a sentence for why a container that can be read has no timeline: a column that was
 *     named cannot be used, or the statement ran out of time
 */
public record TimelineResult(
    Reading reading, @Nullable Timeline timeline, @Nullable String problem) {}
