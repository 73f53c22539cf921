/** The values of the evaluator's stores, and their encodings. */
@NullMarked
package io.plimsoll.evaluator.state;

import org.jspecify.annotations.NullMarked;
