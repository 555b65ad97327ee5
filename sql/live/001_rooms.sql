-- The live store of a server without Redis. Times are ms since 1970.

CREATE TABLE generation (
  id TEXT NOT NULL,
  age_ms INTEGER NOT NULL,
  seen_at INTEGER NOT NULL
);

CREATE TABLE nodes (
  node TEXT NOT NULL PRIMARY KEY,
  generation TEXT NOT NULL,
  beats INTEGER NOT NULL,
  alive_at INTEGER NOT NULL,
  lease_ms INTEGER NOT NULL,
  clock_lead_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- seq is that of the checkpoint in state, which node wrote; the moves since are in room_log.
-- An orphan has no owner.
CREATE TABLE rooms (
  id TEXT NOT NULL PRIMARY KEY,
  epoch INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  node TEXT NOT NULL,
  owner TEXT,
  generation TEXT NOT NULL,
  alive_at INTEGER,
  state TEXT NOT NULL
);

CREATE INDEX rooms_by_owner ON rooms (owner);

CREATE TABLE listings (
  list TEXT NOT NULL,
  entry TEXT NOT NULL,
  room_id TEXT NOT NULL,
  PRIMARY KEY (list, entry)
) WITHOUT ROWID;

CREATE INDEX listings_by_room ON listings (room_id);

CREATE TABLE room_log (
  room_id TEXT NOT NULL,
  seq INTEGER NOT NULL,
  entry TEXT NOT NULL,
  PRIMARY KEY (room_id, seq)
) WITHOUT ROWID;

CREATE TABLE seats (
  user_id TEXT NOT NULL PRIMARY KEY,
  room_id TEXT NOT NULL
) WITHOUT ROWID;

CREATE INDEX seats_by_room ON seats (room_id);

CREATE TABLE backlog (
  battle_id TEXT NOT NULL PRIMARY KEY,
  state TEXT NOT NULL
);

CREATE TABLE cache (
  name TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX cache_by_expiry ON cache (expires_at);

CREATE TABLE journals (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  line TEXT NOT NULL,
  expires_at INTEGER NOT NULL
);

CREATE INDEX journals_by_name ON journals (name, id);
CREATE INDEX journals_by_expiry ON journals (expires_at);
