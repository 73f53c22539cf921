package io.plimsoll.catalog.lineage;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.catalog.anomalies.AnomalyView;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An anomaly in the API's list.
 *
 * @param upstreamCause while it is open, the furthest container upstream that is failing too
 */
public record ListedAnomaly(
    @JsonUnwrapped AnomalyView anomaly,
    @Schema(description = "The furthest container upstream that is also failing, if any.")
        @Nullable RelatedContainer upstreamCause) {}
