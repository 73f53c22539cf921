-- What all the spellings of a container's table have in common. It is filled in when first needed.
ALTER TABLE containers ADD COLUMN name_key TEXT;
CREATE INDEX containers_by_name_key ON containers (datastore, name_key);

-- What each datastore last said a name reads.
CREATE TABLE name_lookups (
  datastore TEXT NOT NULL,
  name TEXT NOT NULL,
  -- Null if it reads no table.
  table_name TEXT,
  -- Whether the datastore answered when it was last asked.
  settled BOOLEAN NOT NULL,
  -- Counts the answers, so that whoever waits can tell a new one.
  answers BIGINT NOT NULL,
  PRIMARY KEY (datastore, name)
);
CREATE INDEX name_lookups_by_table ON name_lookups (datastore, table_name);
CREATE INDEX name_lookups_respelled ON name_lookups (datastore, name) WHERE table_name <> name;

-- Each attempt of a load as it first came.
CREATE TABLE loads (
  container_id BIGINT NOT NULL REFERENCES containers,
  load_id TEXT NOT NULL,
  attempt BIGINT NOT NULL,
  numbers TEXT NOT NULL,
  -- Whether its container had an Active check.
  checked BOOLEAN NOT NULL,
  -- Whether the measurer has said that these are the numbers it took.
  confirmed BOOLEAN NOT NULL DEFAULT FALSE,
  received_at BIGINT NOT NULL,
  PRIMARY KEY (container_id, load_id, attempt)
);
CREATE INDEX loads_by_age ON loads (received_at);
