-- Each container's newest schemas. The columns, and the changes from the schema before, are JSON.
CREATE TABLE schema_history (
  container_id BIGINT NOT NULL REFERENCES containers,
  seen_at BIGINT NOT NULL,
  version BIGINT NOT NULL,
  column_list TEXT NOT NULL,
  changes TEXT NOT NULL,
  PRIMARY KEY (container_id, seen_at, version)
);
