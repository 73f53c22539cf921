/** The pages of checks. It may touch the features that the API has, and no SQL. */
@NullMarked
package io.plimsoll.console.checks;

import org.jspecify.annotations.NullMarked;
