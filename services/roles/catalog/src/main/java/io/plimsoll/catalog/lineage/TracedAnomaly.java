package io.plimsoll.catalog.lineage;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.catalog.anomalies.AnomalyView;
import java.util.List;

/** An anomaly in the API, with its likely causes and what it may spoil, as they stand now. */
public record TracedAnomaly(
    @JsonUnwrapped AnomalyView anomaly,
    List<RelatedContainer> failingUpstream,
    List<RelatedContainer> downstream) {}
