package io.plimsoll.core.anomalies;

import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Finding;
import java.time.Instant;

/** One finding of one check, with the scan and the time of the reading behind it. */
public record Occurrence(CheckReference check, Scan scan, Instant takenAt, Finding finding) {}
