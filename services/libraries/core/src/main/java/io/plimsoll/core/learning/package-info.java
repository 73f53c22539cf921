/** What the learners take and give. The packages below hold the learners. */
@NullMarked
package io.plimsoll.core.learning;

import org.jspecify.annotations.NullMarked;
