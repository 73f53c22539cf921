-- Whether the next reading that the rule auto took by itself said the same. The console lists only the last.
ALTER TABLE verdicts ADD COLUMN repeated BOOLEAN NOT NULL DEFAULT FALSE;
