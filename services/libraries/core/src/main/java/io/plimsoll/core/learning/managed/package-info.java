/** The learners of AI Managed checks. */
@NullMarked
package io.plimsoll.core.learning.managed;

import org.jspecify.annotations.NullMarked;
