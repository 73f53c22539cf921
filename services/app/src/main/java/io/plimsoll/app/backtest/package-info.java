/**
 * The {@code backtest} command: how a check would have judged past days. Touches core, checkfile,
 * the client and runtime's holidays.
 */
@NullMarked
package io.plimsoll.app.backtest;

import org.jspecify.annotations.NullMarked;
