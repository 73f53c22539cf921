-- Whether every hour and segment had its usual share of the day's rows, if that is known. A backtest needs it for holidays.
ALTER TABLE column_moves ADD COLUMN even BOOLEAN;
