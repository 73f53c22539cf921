-- When each container was last scanned because one downstream of it had failed.
CREATE TABLE upstream_scans (container_id BIGINT PRIMARY KEY, requested_at BIGINT NOT NULL);
