-- How far each column of a container moved, on each of its newest 90 days.
CREATE TABLE column_moves (
  container_id BIGINT NOT NULL REFERENCES containers,
  day TEXT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (container_id, day)
);

-- What was passed over, capped or sampled when its columns were last read, as a JSON list of sentences.
ALTER TABLE containers ADD COLUMN column_notes TEXT;
