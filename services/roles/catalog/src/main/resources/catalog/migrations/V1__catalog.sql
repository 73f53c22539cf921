-- One script serves SQLite and PostgreSQL: the placeholders are the two types in which they differ.
-- Times are milliseconds since 1970. Decimals and JSON documents are text, so every digit survives.

CREATE TABLE datastores (
  id ${generated_id},
  name TEXT NOT NULL UNIQUE
);

CREATE TABLE users (
  id ${generated_id},
  name TEXT NOT NULL,
  -- The name in lower case.
  name_key TEXT NOT NULL UNIQUE,
  admin BOOLEAN NOT NULL,
  levels TEXT NOT NULL,
  single_sign_on BOOLEAN NOT NULL,
  -- The identity provider's lasting id for them, from their first single sign-on.
  provider_subject TEXT UNIQUE,
  password_hash TEXT
);
INSERT INTO users (name, name_key, admin, levels, single_sign_on) VALUES ('admin', 'admin', TRUE, '{}', FALSE);

-- An ingest token has no user, and may have a datastore.
CREATE TABLE tokens (
  id ${generated_id},
  name TEXT NOT NULL,
  user_id BIGINT REFERENCES users ON DELETE CASCADE,
  datastore TEXT,
  hash TEXT NOT NULL UNIQUE,
  created_at BIGINT NOT NULL,
  last_used_at BIGINT
);

CREATE TABLE sessions (
  hash TEXT PRIMARY KEY,
  user_id BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  expires_at BIGINT NOT NULL
);

CREATE TABLE containers (
  id ${generated_id},
  datastore TEXT NOT NULL,
  name TEXT NOT NULL,
  settings TEXT NOT NULL,
  revision BIGINT NOT NULL DEFAULT 0,
  -- The monitor as last published, which every command carries.
  monitor ${bytes},
  -- What the last sync or validation, and the last profile, found.
  kind TEXT,
  column_list TEXT,
  profile TEXT,
  inaccessible_reason TEXT,
  UNIQUE (datastore, name)
);

CREATE TABLE quiet_periods (
  id ${generated_id},
  name TEXT NOT NULL UNIQUE,
  definition TEXT NOT NULL
);

CREATE TABLE routes (
  id ${generated_id},
  name TEXT NOT NULL UNIQUE,
  definition TEXT NOT NULL
);

-- Taking a revision locks this row until the commit, so the highest holds every change.
CREATE TABLE routing (revision BIGINT NOT NULL);
INSERT INTO routing VALUES (0);

CREATE TABLE deliveries (
  id BIGINT PRIMARY KEY,
  destination TEXT NOT NULL,
  status TEXT NOT NULL,
  title TEXT NOT NULL,
  notices INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  created_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  next_attempt_at BIGINT,
  problem TEXT,
  message ${bytes} NOT NULL
);
CREATE INDEX deliveries_by_age ON deliveries (created_at);
CREATE INDEX deliveries_by_status ON deliveries (status, destination);

-- People's own. The built-in ones are in no table, and take the ids up to 1,000: so add that to these.
CREATE TABLE templates (
  id ${generated_id},
  name TEXT NOT NULL UNIQUE,
  definition TEXT NOT NULL
);

CREATE TABLE checks (
  id ${generated_id},
  container_id BIGINT NOT NULL REFERENCES containers,
  name TEXT NOT NULL,
  status TEXT NOT NULL,
  slot TEXT,
  definition TEXT NOT NULL,
  template_id BIGINT,
  -- Set while the check is AI Managed.
  learner TEXT,
  revision BIGINT NOT NULL,
  comparison_locked BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL
);
CREATE INDEX checks_by_container ON checks (container_id, status);
CREATE INDEX checks_by_template ON checks (template_id) WHERE template_id IS NOT NULL;
CREATE UNIQUE INDEX one_active_check_per_slot ON checks (container_id, slot) WHERE status = 'Active';
CREATE UNIQUE INDEX one_live_check_per_name ON checks (container_id, name) WHERE status IN ('Active', 'Draft');

CREATE TABLE check_revisions (
  check_id BIGINT NOT NULL REFERENCES checks ON DELETE CASCADE,
  revision BIGINT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (check_id, revision)
);

-- What files have declared, and under which source. Only the entries of containers need a definition here.
CREATE TABLE declarations (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  source TEXT,
  definition TEXT NOT NULL,
  PRIMARY KEY (kind, name)
);

CREATE TABLE declared_checks (
  check_id BIGINT PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
  by_pattern BOOLEAN NOT NULL,
  source TEXT
);

-- Each apply updates this row first, so they take turns.
CREATE TABLE apply_lock (taken BOOLEAN NOT NULL);
INSERT INTO apply_lock VALUES (FALSE);

-- The cluster, prefix and partitions that hold the other half of what these tables know.
CREATE TABLE kafka_layout (id INTEGER PRIMARY KEY CHECK (id = 1), layout TEXT NOT NULL);

CREATE TABLE learned_limits (
  container_id BIGINT NOT NULL REFERENCES containers,
  learner TEXT NOT NULL,
  limits ${bytes} NOT NULL,
  PRIMARY KEY (container_id, learner)
);

CREATE TABLE outbox (
  id ${generated_id},
  topic TEXT NOT NULL,
  record_key TEXT NOT NULL,
  record_value ${bytes} NOT NULL
);

CREATE TABLE operations (
  id ${generated_id},
  type TEXT NOT NULL,
  datastore TEXT NOT NULL,
  container TEXT,
  status TEXT NOT NULL,
  total INTEGER NOT NULL,
  done INTEGER NOT NULL DEFAULT 0,
  added INTEGER NOT NULL DEFAULT 0,
  steps_left INTEGER NOT NULL,
  error TEXT,
  warnings TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  ended_at BIGINT
);
CREATE INDEX operations_by_age ON operations (created_at);

-- One command of an operation.
CREATE TABLE operation_steps (
  id ${generated_id},
  operation_id BIGINT NOT NULL REFERENCES operations ON DELETE CASCADE,
  container TEXT NOT NULL,
  scan_trigger TEXT NOT NULL,
  scan_id TEXT NOT NULL,
  -- Whether the operation fails if this step does.
  decisive BOOLEAN NOT NULL,
  status TEXT NOT NULL DEFAULT 'running',
  reply ${bytes},
  UNIQUE (operation_id, scan_id)
);
CREATE INDEX steps_by_container ON operation_steps (container, operation_id);

CREATE TABLE verdicts (
  id ${generated_id},
  container_id BIGINT NOT NULL REFERENCES containers,
  -- The trigger and the id, as in load:run-81.
  scan TEXT NOT NULL,
  attempt BIGINT NOT NULL,
  operation_id BIGINT,
  outcome TEXT NOT NULL,
  blocked BOOLEAN NOT NULL,
  judged_at BIGINT NOT NULL,
  document TEXT NOT NULL,
  UNIQUE (container_id, scan, attempt)
);
CREATE INDEX verdicts_by_container ON verdicts (container_id, id);
CREATE INDEX verdicts_by_operation ON verdicts (operation_id) WHERE operation_id IS NOT NULL;
CREATE INDEX verdicts_by_age ON verdicts (judged_at);

CREATE TABLE results (
  verdict_id BIGINT NOT NULL REFERENCES verdicts ON DELETE CASCADE,
  check_id BIGINT NOT NULL,
  measured_at BIGINT NOT NULL,
  business_date TEXT NOT NULL,
  outcome TEXT NOT NULL,
  observed TEXT,
  baseline TEXT,
  lower_limit TEXT,
  upper_limit TEXT,
  PRIMARY KEY (verdict_id, check_id)
);
CREATE INDEX results_by_check ON results (check_id, measured_at);

-- Apart from the checks, so that ingesting a verdict waits for no edit. Until a check is judged, it is
-- not asserted and has no document.
CREATE TABLE latest_results (
  check_id BIGINT PRIMARY KEY,
  measured_at BIGINT NOT NULL,
  outcome TEXT NOT NULL,
  document TEXT
);
CREATE INDEX latest_results_by_outcome ON latest_results (outcome, check_id);

-- How many verdicts each datastore had on each UTC day.
CREATE TABLE daily_activity (
  day TEXT NOT NULL,
  datastore TEXT NOT NULL,
  verdicts BIGINT NOT NULL,
  PRIMARY KEY (day, datastore)
);

CREATE TABLE daily_summaries (
  container_id BIGINT NOT NULL REFERENCES containers,
  series TEXT NOT NULL,
  calendar TEXT NOT NULL,
  day TEXT NOT NULL,
  total TEXT NOT NULL,
  readings BIGINT NOT NULL,
  last_reading TEXT NOT NULL,
  last_at BIGINT NOT NULL,
  source TEXT NOT NULL,
  PRIMARY KEY (container_id, series, calendar, day)
);

-- By name, as datastore/name: a job's input need not be registered.
CREATE TABLE lineage_edges (
  output TEXT NOT NULL,
  job TEXT NOT NULL,
  input TEXT NOT NULL,
  seen_at BIGINT NOT NULL
);
CREATE INDEX lineage_edges_by_output ON lineage_edges (output);
CREATE INDEX lineage_edges_by_input ON lineage_edges (input);
CREATE INDEX lineage_edges_by_age ON lineage_edges (seen_at);

-- One row for each record that was turned away, however often that happened.
CREATE TABLE dead_letters (
  id ${generated_id},
  topic TEXT NOT NULL,
  record_partition INTEGER NOT NULL,
  record_offset BIGINT NOT NULL,
  -- Of the value. It tells two records apart that had the same place before and after a topic was made anew.
  checksum BIGINT NOT NULL,
  record_key ${bytes},
  record_value ${bytes},
  truncated BOOLEAN NOT NULL,
  preview TEXT NOT NULL,
  field TEXT,
  reason TEXT NOT NULL,
  first_sent_at BIGINT NOT NULL,
  rejected_at BIGINT NOT NULL,
  resent_at BIGINT,
  UNIQUE (topic, record_partition, record_offset, checksum)
);
CREATE INDEX dead_letters_by_age ON dead_letters (rejected_at);

-- A backup file on its way in.
CREATE TABLE backup_parts (
  upload TEXT NOT NULL,
  number INTEGER NOT NULL,
  content ${bytes} NOT NULL,
  received_at BIGINT NOT NULL,
  PRIMARY KEY (upload, number)
);

-- Which backup is being restored here, or was, and how far that has come.
CREATE TABLE restoration (backup TEXT, stage TEXT NOT NULL);
INSERT INTO restoration VALUES (NULL, 'NONE');

CREATE TABLE unmapped_outputs (
  -- Of the next three, which together are too long for a key.
  digest TEXT PRIMARY KEY,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  job TEXT NOT NULL,
  events BIGINT NOT NULL,
  last_run_id TEXT NOT NULL,
  first_seen_at BIGINT NOT NULL,
  last_seen_at BIGINT NOT NULL
);

CREATE TABLE anomalies (
  id BIGINT PRIMARY KEY,
  container_id BIGINT NOT NULL REFERENCES containers,
  check_id BIGINT NOT NULL,
  check_name TEXT NOT NULL,
  status TEXT NOT NULL,
  severity TEXT NOT NULL,
  assignee_id BIGINT,
  version INTEGER NOT NULL,
  last_seen_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  document TEXT NOT NULL
);
CREATE INDEX anomalies_by_status ON anomalies (status, last_seen_at);
CREATE INDEX anomalies_by_container ON anomalies (container_id, check_id);
CREATE INDEX archived_anomalies_by_age ON anomalies (changed_at) WHERE status NOT IN ('Active', 'Acknowledged');

CREATE TABLE anomaly_events (
  sequence BIGINT PRIMARY KEY,
  anomaly_id BIGINT NOT NULL REFERENCES anomalies ON DELETE CASCADE,
  version INTEGER NOT NULL,
  -- The time of its latest occurrence then.
  seen_at BIGINT NOT NULL,
  -- Set if it is only one more occurrence. Those expire even while the anomaly stays open.
  recurred_at BIGINT,
  document TEXT NOT NULL,
  UNIQUE (anomaly_id, version)
);
CREATE INDEX recurrences_by_age ON anomaly_events (recurred_at) WHERE recurred_at IS NOT NULL;

-- Taking a number locks this row until the commit, so events become visible in their order.
CREATE TABLE anomaly_event_counter (last_sequence BIGINT NOT NULL);
INSERT INTO anomaly_event_counter VALUES (0);

-- When canaries were last sent. The replica that moves it on sends the next.
CREATE TABLE canary_rounds (sent_at BIGINT NOT NULL);
INSERT INTO canary_rounds VALUES (0);

-- When the last canary to pass each stage of each partition was sent; until one has, when the first was.
CREATE TABLE canaries (
  record_key TEXT NOT NULL,
  stage TEXT NOT NULL,
  sent_at BIGINT NOT NULL,
  passed BOOLEAN NOT NULL,
  PRIMARY KEY (record_key, stage)
);
