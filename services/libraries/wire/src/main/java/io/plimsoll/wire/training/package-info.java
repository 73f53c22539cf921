/** What the evaluator and inference exchange and keep to learn each series' limits. */
@NullMarked
package io.plimsoll.wire.training;

import org.jspecify.annotations.NullMarked;
