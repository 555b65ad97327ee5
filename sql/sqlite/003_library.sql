-- The record library.

-- One row, which every change reads first.
CREATE TABLE library_state (
  id INTEGER PRIMARY KEY,
  seeded INTEGER NOT NULL,
  last_game_id INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  games INTEGER NOT NULL,
  bytes INTEGER NOT NULL
);

INSERT INTO library_state (id, seeded, last_game_id, revision, games, bytes) VALUES (1, 0, 0, 0, 0, 0);

-- owner_id is empty for the site's own games. bytes is the size of record, the whole game as JSON.
CREATE TABLE library_games (
  id INTEGER PRIMARY KEY,
  owner_id TEXT NOT NULL,
  private INTEGER NOT NULL,
  added_at INTEGER NOT NULL,
  game TEXT NOT NULL,
  player0 TEXT NOT NULL,
  player1 TEXT NOT NULL,
  title TEXT NOT NULL,
  event TEXT NOT NULL,
  played_on TEXT NOT NULL,
  result TEXT NOT NULL,
  plies INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  start_fen TEXT NOT NULL,
  main_line TEXT NOT NULL,
  record TEXT NOT NULL
);

CREATE INDEX library_games_by_fingerprint ON library_games (fingerprint);
CREATE INDEX library_games_by_owner ON library_games (owner_id, bytes);

-- When each game last changed, erased games too. Servers follow this to keep their indexes current.
CREATE TABLE library_changes (
  game_id INTEGER PRIMARY KEY,
  revision INTEGER NOT NULL
);

CREATE INDEX library_changes_by_revision ON library_changes (revision);
