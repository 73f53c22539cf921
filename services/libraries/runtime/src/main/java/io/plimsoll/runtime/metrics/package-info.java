/**
 * What the services count and time for Prometheus. Touches Micrometer's global registry, which
 * Quarkus serves.
 */
@NullMarked
package io.plimsoll.runtime.metrics;

import org.jspecify.annotations.NullMarked;
