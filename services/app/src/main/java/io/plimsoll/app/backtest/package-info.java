/** The {@code backtest} command: how a check would have judged past days. */
@NullMarked
package io.plimsoll.app.backtest;

import org.jspecify.annotations.NullMarked;
