package io.plimsoll.core.auto.rhythm;

import java.time.Duration;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** What a person has said of when a table's rows come. Each part that is null is learned. */
public record ScheduleOverrides(
    @Nullable Rhythm rhythm,
    @Nullable Integer lagDays,
    @Nullable LocalTime at,
    @Nullable Duration grace) {}
