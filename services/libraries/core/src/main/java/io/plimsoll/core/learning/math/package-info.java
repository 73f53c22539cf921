/** Small numeric types and smoothing, with no knowledge of tables. */
@NullMarked
package io.plimsoll.core.learning.math;

import org.jspecify.annotations.NullMarked;
