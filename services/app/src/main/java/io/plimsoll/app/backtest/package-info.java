/**
 * The {@code backtest} command: how a check would have judged past days. Touches core, the client,
 * and the catalog's reader of check files.
 */
@NullMarked
package io.plimsoll.app.backtest;

import org.jspecify.annotations.NullMarked;
