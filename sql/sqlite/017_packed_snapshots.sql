-- The snapshots of an ended battle, in place of its rows in `snapshots`. server/archive/snapshot_codec.hpp has the format.
-- WITHOUT ROWID would give each row of this size an overflow page.
CREATE TABLE packed_snapshots (
  id INTEGER PRIMARY KEY,
  battle_id TEXT NOT NULL UNIQUE,
  packed BLOB NOT NULL
);
