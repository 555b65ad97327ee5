-- Times are ms since 1970.

CREATE TABLE counters (
  name TEXT NOT NULL PRIMARY KEY,
  next_number INTEGER NOT NULL
) WITHOUT ROWID;

INSERT INTO counters (name, next_number) VALUES ('eras', 1), ('rooms', 100001);

CREATE TABLE users (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  avatar TEXT NOT NULL,
  guest INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) WITHOUT ROWID;

-- ended_at is 0 while the battle runs.
CREATE TABLE battles (
  id TEXT NOT NULL PRIMARY KEY,
  room_id TEXT NOT NULL,
  epoch INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  game TEXT NOT NULL,
  rule TEXT NOT NULL,
  start_fen TEXT NOT NULL,
  total_ms INTEGER NOT NULL,
  increment_ms INTEGER NOT NULL,
  move_ms INTEGER NOT NULL,
  byoyomi_ms INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  private INTEGER NOT NULL,
  host_id TEXT NOT NULL,
  player0_id TEXT NOT NULL,
  player1_id TEXT NOT NULL,
  undos0 INTEGER NOT NULL,
  undos1 INTEGER NOT NULL,
  plies INTEGER NOT NULL,
  result TEXT NOT NULL,
  reason TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE INDEX battles_by_end ON battles (ended_at);
CREATE INDEX battles_by_game ON battles (game, ended_at);

CREATE TABLE snapshots (
  battle_id TEXT NOT NULL,
  ply INTEGER NOT NULL,
  move TEXT NOT NULL,
  notation TEXT NOT NULL,
  fen TEXT NOT NULL,
  clock0_ms INTEGER NOT NULL,
  clock1_ms INTEGER NOT NULL,
  PRIMARY KEY (battle_id, ply)
) WITHOUT ROWID;

-- One row for each player of an ended battle.
CREATE TABLE history (
  user_id TEXT NOT NULL,
  ended_at INTEGER NOT NULL,
  battle_id TEXT NOT NULL,
  PRIMARY KEY (user_id, ended_at, battle_id)
) WITHOUT ROWID;

CREATE TABLE shares (
  battle_id TEXT NOT NULL PRIMARY KEY,
  code TEXT NOT NULL UNIQUE
) WITHOUT ROWID;
