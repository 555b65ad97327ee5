-- A personal API token is valid while its hash is also in `tokens`. scopes has a bit for each.
CREATE TABLE api_tokens (
  user_id TEXT NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  scopes INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (user_id, id)
) WITHOUT ROWID;
