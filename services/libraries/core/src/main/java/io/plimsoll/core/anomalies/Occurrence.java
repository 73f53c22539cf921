package io.plimsoll.core.anomalies;

import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Finding;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One finding of one check, with the scan and the time of the reading behind it.
 *
 * @param businessDate set if the check's filter reads one date, each of which then has its own
 *     anomaly
 * @param quiet whether it fell in a quiet period, so that nobody is to be notified
 */
public record Occurrence(
    CheckReference check,
    Scan scan,
    Instant takenAt,
    @Nullable LocalDate businessDate,
    boolean quiet,
    Finding finding) {}
