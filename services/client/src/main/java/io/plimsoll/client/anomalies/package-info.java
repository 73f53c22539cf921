/**
 * The anomalies command: lists them, and follows their events. Touches the server's /api/anomalies
 * and /api/anomaly-events.
 */
@NullMarked
package io.plimsoll.client.anomalies;

import org.jspecify.annotations.NullMarked;
