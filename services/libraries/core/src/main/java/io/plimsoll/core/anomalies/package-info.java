/**
 * The life of an anomaly, from opened to archived, as pure steps. Touches only the JDK and the
 * other core packages.
 */
@NullMarked
package io.plimsoll.core.anomalies;

import org.jspecify.annotations.NullMarked;
