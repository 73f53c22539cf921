-- Whether every hour and segment had its usual share of the day's rows. A backtest needs it for holidays.
ALTER TABLE column_moves ADD COLUMN even BOOLEAN NOT NULL DEFAULT FALSE;
