-- The record library.

-- One row, which every change locks first.
CREATE TABLE IF NOT EXISTS library_state (
  id TINYINT NOT NULL PRIMARY KEY,
  seeded TINYINT NOT NULL,
  last_game_id BIGINT NOT NULL,
  revision BIGINT NOT NULL,
  games BIGINT NOT NULL,
  bytes BIGINT NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO library_state (id, seeded, last_game_id, revision, games, bytes) VALUES (1, 0, 0, 0, 0, 0);

-- owner_id is empty for the site's own games. bytes is the size of record, the whole game as JSON.
CREATE TABLE IF NOT EXISTS library_games (
  id BIGINT NOT NULL PRIMARY KEY,
  owner_id VARBINARY(32) NOT NULL,
  private TINYINT NOT NULL,
  added_at BIGINT NOT NULL,
  game VARCHAR(32) NOT NULL,
  player0 VARCHAR(100) NOT NULL,
  player1 VARCHAR(100) NOT NULL,
  title VARCHAR(100) NOT NULL,
  event VARCHAR(100) NOT NULL,
  played_on VARCHAR(100) NOT NULL,
  result VARCHAR(8) NOT NULL,
  plies INT NOT NULL,
  fingerprint VARBINARY(32) NOT NULL,
  bytes INT NOT NULL,
  start_fen VARCHAR(512) NOT NULL,
  main_line TEXT NOT NULL,
  record MEDIUMTEXT NOT NULL,
  KEY library_games_by_fingerprint (fingerprint),
  KEY library_games_by_owner (owner_id, bytes)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- When each game last changed, erased games too. Servers follow this to keep their indexes current.
CREATE TABLE IF NOT EXISTS library_changes (
  game_id BIGINT NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL,
  KEY library_changes_by_revision (revision)
) ENGINE = InnoDB;
