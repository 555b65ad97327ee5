-- Ids are VARBINARY because text collations ignore case and trailing spaces. Times are ms since 1970.

CREATE TABLE IF NOT EXISTS counters (
  name VARBINARY(32) NOT NULL PRIMARY KEY,
  next_number BIGINT NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO counters (name, next_number) VALUES ('eras', 1), ('rooms', 100001);

CREATE TABLE IF NOT EXISTS users (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  avatar VARCHAR(255) NOT NULL,
  guest TINYINT NOT NULL,
  created_at BIGINT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- ended_at is 0 while the battle runs.
CREATE TABLE IF NOT EXISTS battles (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  room_id VARBINARY(32) NOT NULL,
  epoch BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  game VARCHAR(32) NOT NULL,
  rule VARCHAR(32) NOT NULL,
  start_fen VARCHAR(512) NOT NULL,
  total_ms INT NOT NULL,
  increment_ms INT NOT NULL,
  move_ms INT NOT NULL,
  byoyomi_ms INT NOT NULL,
  rated TINYINT NOT NULL,
  private TINYINT NOT NULL,
  host_id VARBINARY(32) NOT NULL,
  player0_id VARBINARY(32) NOT NULL,
  player1_id VARBINARY(32) NOT NULL,
  undos0 INT NOT NULL,
  undos1 INT NOT NULL,
  plies INT NOT NULL,
  result VARCHAR(8) NOT NULL,
  reason VARCHAR(32) NOT NULL,
  started_at BIGINT NOT NULL,
  ended_at BIGINT NOT NULL,
  KEY battles_by_end (ended_at),
  KEY battles_by_game (game, ended_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS snapshots (
  battle_id VARBINARY(32) NOT NULL,
  ply INT NOT NULL,
  move VARCHAR(16) NOT NULL,
  notation VARCHAR(16) NOT NULL,
  fen VARCHAR(512) NOT NULL,
  clock0_ms BIGINT NOT NULL,
  clock1_ms BIGINT NOT NULL,
  PRIMARY KEY (battle_id, ply)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- One row for each player of an ended battle.
CREATE TABLE IF NOT EXISTS history (
  user_id VARBINARY(32) NOT NULL,
  ended_at BIGINT NOT NULL,
  battle_id VARBINARY(32) NOT NULL,
  PRIMARY KEY (user_id, ended_at, battle_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS shares (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY,
  code VARBINARY(32) NOT NULL UNIQUE
) ENGINE = InnoDB;
