-- Tournaments. Times are ms since 1970, and 0 is "never" or "none". An empty id is nobody's.

-- status is 0 while open, 1 while running and 2 once finished. settings is packed as in server/base/packing.hpp.
-- listing is the public list that shows it: 'current', 'finished', or none if it is private or cancelled.
-- The higher its prominence, the earlier it stands there. due_at is when the server must next look at it:
-- 1 after every change.
CREATE TABLE tournaments (
  id TEXT NOT NULL PRIMARY KEY,
  version INTEGER NOT NULL,
  settings TEXT NOT NULL,
  club_id TEXT NOT NULL,
  status INTEGER NOT NULL,
  cancelled INTEGER NOT NULL,
  stalled INTEGER NOT NULL,
  has_draft INTEGER NOT NULL,
  round INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  players INTEGER NOT NULL,
  boards INTEGER NOT NULL,
  playing INTEGER NOT NULL,
  listing TEXT NOT NULL,
  prominence INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  starts_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  due_at INTEGER NOT NULL
);
CREATE INDEX tournaments_by_listing ON tournaments (listing, prominence, id);
CREATE INDEX tournaments_by_club ON tournaments (club_id, created_at, id);
CREATE INDEX tournaments_by_due ON tournaments (due_at);

-- One row for each user who plays in a tournament, arbitrates it, or both. arbiter and entry count from 1 in
-- order of arrival, and are 0 for one who is not that. next_bye is -1 for none. created_at is the tournament's.
CREATE TABLE tournament_users (
  tournament_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  arbiter INTEGER NOT NULL,
  entry INTEGER NOT NULL,
  late INTEGER NOT NULL,
  rating INTEGER NOT NULL,
  team TEXT NOT NULL,
  lineup INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL,
  next_bye INTEGER NOT NULL,
  place INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX tournament_users_by_user ON tournament_users (user_id, created_at, tournament_id);

-- The rounds that have started, and the draft of the next. battle_id is empty where no battle is to be played.
CREATE TABLE tournament_boards (
  tournament_id TEXT NOT NULL,
  round INTEGER NOT NULL,
  board INTEGER NOT NULL,
  player0_id TEXT NOT NULL,
  player1_id TEXT NOT NULL,
  room_id TEXT NOT NULL,
  battle_id TEXT NOT NULL,
  result TEXT NOT NULL,
  forfeit INTEGER NOT NULL,
  aborted INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, round, board)
) WITHOUT ROWID;
CREATE INDEX tournament_boards_by_battle ON tournament_boards (battle_id);

CREATE TABLE tournament_byes (
  tournament_id TEXT NOT NULL,
  round INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  points INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, round, user_id)
) WITHOUT ROWID;

CREATE TABLE tournament_actions (
  tournament_id TEXT NOT NULL,
  number INTEGER NOT NULL,
  action TEXT NOT NULL,
  by_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  round INTEGER NOT NULL,
  board INTEGER NOT NULL,
  note TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

-- What a tournament's room needs beyond its battle, should it have to be rebuilt from the database.
CREATE TABLE battle_fixtures (
  battle_id TEXT NOT NULL PRIMARY KEY,
  tournament_id TEXT NOT NULL,
  round INTEGER NOT NULL,
  board INTEGER NOT NULL,
  no_show_ms INTEGER NOT NULL,
  delay_ms INTEGER NOT NULL
) WITHOUT ROWID;
