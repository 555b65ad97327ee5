-- Puzzles. Times are ms since 1970.

-- A puzzle is known by a collection and a number. The collection is a game's name for the built-in stock, a set's
-- id, or a user's id for the mistakes that they retry. served is the puzzle's place among those that practice has
-- served the user, or 0. wrong_moves leads to the first mistake, and wrong_notation names it.
CREATE TABLE puzzle_attempts (
  user_id TEXT NOT NULL,
  collection TEXT NOT NULL,
  number INTEGER NOT NULL,
  served INTEGER NOT NULL,
  mistakes INTEGER NOT NULL,
  hint_step INTEGER NOT NULL,
  solved INTEGER NOT NULL,
  wrong_moves TEXT NOT NULL,
  wrong_notation TEXT NOT NULL,
  PRIMARY KEY (user_id, collection, number)
) WITHOUT ROWID;

CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (collection, number);

-- rating and deviation are Glicko-2's, in thousandths.
CREATE TABLE puzzle_ratings (
  user_id TEXT NOT NULL,
  game TEXT NOT NULL,
  rating INTEGER NOT NULL,
  deviation INTEGER NOT NULL,
  tried INTEGER NOT NULL,
  solved INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
) WITHOUT ROWID;

-- Every puzzle that is not of the stock. puzzle is a line of text in the stock's own form.
CREATE TABLE made_puzzles (
  collection TEXT NOT NULL,
  number INTEGER NOT NULL,
  title TEXT NOT NULL,
  puzzle TEXT NOT NULL,
  PRIMARY KEY (collection, number)
) WITHOUT ROWID;

CREATE TABLE puzzle_sets (
  id TEXT NOT NULL,
  owner_id TEXT NOT NULL,
  name TEXT NOT NULL,
  size INTEGER NOT NULL,
  last_number INTEGER NOT NULL,
  PRIMARY KEY (id)
) WITHOUT ROWID;

CREATE INDEX puzzle_sets_by_owner ON puzzle_sets (owner_id, id);

-- due_at is 0 for never.
CREATE TABLE homework (
  club_id TEXT NOT NULL,
  set_id TEXT NOT NULL,
  given_at INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  PRIMARY KEY (club_id, set_id)
) WITHOUT ROWID;

CREATE INDEX homework_by_set ON homework (set_id);
