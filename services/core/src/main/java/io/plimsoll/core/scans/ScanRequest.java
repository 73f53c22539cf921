package io.plimsoll.core.scans;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Someone has asked for a container's checks to be judged now. */
public record ScanRequest(Scan scan, @Nullable LocalDate businessDate) implements Command {}
