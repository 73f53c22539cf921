-- When a record that Kafka refused is to be sent again.
ALTER TABLE outbox ADD COLUMN retry_at BIGINT;
CREATE INDEX refused_records ON outbox (topic, record_key) WHERE retry_at IS NOT NULL;

-- The containers whose monitors lack a change that has been committed.
CREATE TABLE stale_monitors (container_id BIGINT PRIMARY KEY);

-- An apply that takes several transactions, from the first to the last. Any replica can finish it.
CREATE TABLE unfinished_apply (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  -- Names the attempt that may write. It moves active_at on in each transaction.
  lease TEXT NOT NULL,
  active_at BIGINT NOT NULL,
  files ${bytes} NOT NULL,
  document TEXT NOT NULL
);
