/** The pages of signing in, users and tokens. It may touch {@code users}, and no SQL. */
@NullMarked
package io.plimsoll.console.accounts;

import org.jspecify.annotations.NullMarked;
