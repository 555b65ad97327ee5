-- Chat and logins, while site.keep_days says so. Times are ms since 1970.
CREATE TABLE activity_log (
  id INTEGER PRIMARY KEY,
  created_at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  user_id TEXT NOT NULL,
  name TEXT NOT NULL,
  address TEXT NOT NULL,
  place TEXT NOT NULL,
  said TEXT NOT NULL
);
CREATE INDEX activity_by_user ON activity_log (user_id, id);
CREATE INDEX activity_by_address ON activity_log (address, id);
CREATE INDEX activity_by_time ON activity_log (created_at);

-- For the admins' plots.
CREATE TABLE site_hours (
  starts_at INTEGER PRIMARY KEY,
  online INTEGER NOT NULL,
  battles INTEGER NOT NULL,
  database_bytes INTEGER NOT NULL
);
