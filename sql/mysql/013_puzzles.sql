-- Puzzles. Times are ms since 1970.

-- A puzzle is known by a collection and a number. The collection is a game's name for the built-in stock, a set's
-- id, or a user's id for the mistakes that they retry. served is the puzzle's place among those that practice has
-- served the user, or 0. wrong_moves leads to the first mistake, and wrong_notation names it.
CREATE TABLE IF NOT EXISTS puzzle_attempts (
  user_id VARBINARY(32) NOT NULL,
  collection VARBINARY(32) NOT NULL,
  number INT NOT NULL,
  served BIGINT NOT NULL,
  mistakes INT NOT NULL,
  hint_step INT NOT NULL,
  solved TINYINT NOT NULL,
  wrong_moves VARCHAR(400) NOT NULL,
  wrong_notation VARCHAR(16) NOT NULL,
  PRIMARY KEY (user_id, collection, number),
  KEY puzzle_attempts_by_puzzle (collection, number)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- rating and deviation are Glicko-2's, in thousandths.
CREATE TABLE IF NOT EXISTS puzzle_ratings (
  user_id VARBINARY(32) NOT NULL,
  game VARBINARY(32) NOT NULL,
  rating BIGINT NOT NULL,
  deviation BIGINT NOT NULL,
  tried INT NOT NULL,
  solved INT NOT NULL,
  PRIMARY KEY (user_id, game)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- Every puzzle that is not of the stock. puzzle is a line of text in the stock's own form.
CREATE TABLE IF NOT EXISTS made_puzzles (
  collection VARBINARY(32) NOT NULL,
  number INT NOT NULL,
  title VARCHAR(255) NOT NULL,
  puzzle VARCHAR(2000) NOT NULL,
  PRIMARY KEY (collection, number)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS puzzle_sets (
  id VARBINARY(32) NOT NULL,
  owner_id VARBINARY(32) NOT NULL,
  name VARCHAR(255) NOT NULL,
  size INT NOT NULL,
  last_number INT NOT NULL,
  PRIMARY KEY (id),
  KEY puzzle_sets_by_owner (owner_id, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- due_at is 0 for never.
CREATE TABLE IF NOT EXISTS homework (
  club_id VARBINARY(32) NOT NULL,
  set_id VARBINARY(32) NOT NULL,
  given_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  PRIMARY KEY (club_id, set_id),
  KEY homework_by_set (set_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
