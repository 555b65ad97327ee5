-- Tournaments. Times are ms since 1970, and 0 is "never" or "none". An empty id is nobody's.

-- status is 0 while open, 1 while running and 2 once finished. settings is packed as in server/base/packing.hpp.
-- listing is the public list that shows it: 'current', 'finished', or none if it is private or cancelled.
-- The higher its prominence, the earlier it stands there. due_at is when the server must next look at it:
-- 1 after every change.
CREATE TABLE IF NOT EXISTS tournaments (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  version BIGINT NOT NULL,
  settings TEXT NOT NULL,
  club_id VARBINARY(32) NOT NULL,
  status INT NOT NULL,
  cancelled INT NOT NULL,
  stalled INT NOT NULL,
  has_draft INT NOT NULL,
  round INT NOT NULL,
  rounds INT NOT NULL,
  players INT NOT NULL,
  boards INT NOT NULL,
  playing INT NOT NULL,
  listing VARBINARY(16) NOT NULL,
  prominence BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  starts_at BIGINT NOT NULL,
  ended_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  KEY tournaments_by_listing (listing, prominence, id),
  KEY tournaments_by_club (club_id, created_at, id),
  KEY tournaments_by_due (due_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- One row for each user who plays in a tournament, arbitrates it, or both. arbiter and entry count from 1 in
-- order of arrival, and are 0 for one who is not that. next_bye is -1 for none. created_at is the tournament's.
CREATE TABLE IF NOT EXISTS tournament_users (
  tournament_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  created_at BIGINT NOT NULL,
  arbiter INT NOT NULL,
  entry INT NOT NULL,
  late INT NOT NULL,
  rating INT NOT NULL,
  team VARCHAR(64) NOT NULL,
  lineup INT NOT NULL,
  withdrawn INT NOT NULL,
  next_bye INT NOT NULL,
  place INT NOT NULL,
  PRIMARY KEY (tournament_id, user_id),
  KEY tournament_users_by_user (user_id, created_at, tournament_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- The rounds that have started, and the draft of the next. battle_id is empty where no battle is to be played.
CREATE TABLE IF NOT EXISTS tournament_boards (
  tournament_id VARBINARY(32) NOT NULL,
  round INT NOT NULL,
  board INT NOT NULL,
  player0_id VARBINARY(32) NOT NULL,
  player1_id VARBINARY(32) NOT NULL,
  room_id VARBINARY(32) NOT NULL,
  battle_id VARBINARY(32) NOT NULL,
  result VARCHAR(8) NOT NULL,
  forfeit INT NOT NULL,
  aborted INT NOT NULL,
  PRIMARY KEY (tournament_id, round, board),
  KEY tournament_boards_by_battle (battle_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS tournament_byes (
  tournament_id VARBINARY(32) NOT NULL,
  round INT NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  points INT NOT NULL,
  PRIMARY KEY (tournament_id, round, user_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS tournament_actions (
  tournament_id VARBINARY(32) NOT NULL,
  number BIGINT NOT NULL,
  action VARCHAR(32) NOT NULL,
  by_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  round INT NOT NULL,
  board INT NOT NULL,
  note VARCHAR(512) NOT NULL,
  created_at BIGINT NOT NULL,
  PRIMARY KEY (tournament_id, number)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- What a tournament's room needs beyond its battle, should it have to be rebuilt from the database.
CREATE TABLE IF NOT EXISTS battle_fixtures (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY,
  tournament_id VARBINARY(32) NOT NULL,
  round INT NOT NULL,
  board INT NOT NULL,
  no_show_ms BIGINT NOT NULL,
  delay_ms BIGINT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
