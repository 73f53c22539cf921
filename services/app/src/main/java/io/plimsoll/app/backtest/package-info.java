/**
 * The {@code backtest} command: how a check would have judged past days. Touches core, the client,
 * runtime's holidays, and the catalog's check files and backtest results.
 */
@NullMarked
package io.plimsoll.app.backtest;

import org.jspecify.annotations.NullMarked;
