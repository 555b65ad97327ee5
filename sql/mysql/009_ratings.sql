-- Provisional ratings, the ranking, and what admins need to judge fair play. Times are ms since 1970.

-- What the guards against farming keep beside a row of stats. days counts those with a rated battle.
CREATE TABLE IF NOT EXISTS stats_guards (
  user_id VARBINARY(32) NOT NULL,
  game VARBINARY(32) NOT NULL,
  established TINYINT NOT NULL,
  days INT NOT NULL,
  provisional_wins INT NOT NULL,
  PRIMARY KEY (user_id, game)
) ENGINE = InnoDB;

INSERT IGNORE INTO stats_guards (user_id, game, established, days, provisional_wins)
  SELECT user_id, game, 1, 5, 0 FROM stats WHERE points IS NOT NULL AND deviation <= 110000000;

-- The leaderboards. sort_key is the points, and 100000 more if they are established. It is NULL until barred_until,
-- which is otherwise 0.
CREATE TABLE IF NOT EXISTS rankings (
  user_id VARBINARY(32) NOT NULL,
  game VARBINARY(32) NOT NULL,
  sort_key INT,
  barred_until BIGINT NOT NULL,
  PRIMARY KEY (user_id, game),
  KEY rankings_in_order (game, sort_key, user_id),
  KEY rankings_by_bar (barred_until)
) ENGINE = InnoDB;

INSERT IGNORE INTO rankings (user_id, game, sort_key, barred_until)
  SELECT s.user_id, s.game,
    CASE WHEN a.banned_until > 0 THEN NULL WHEN s.deviation <= 110000000 THEN s.points + 100000 ELSE s.points END,
    a.banned_until
  FROM stats s JOIN accounts a ON a.user_id = s.user_id WHERE s.points IS NOT NULL;

-- How many users have each key, so that a rank is a sum of few rows.
CREATE TABLE IF NOT EXISTS ranking_counts (
  game VARBINARY(32) NOT NULL,
  sort_key INT NOT NULL,
  users INT NOT NULL,
  PRIMARY KEY (game, sort_key)
) ENGINE = InnoDB;

INSERT IGNORE INTO ranking_counts (game, sort_key, users)
  SELECT game, sort_key, COUNT(*) FROM rankings WHERE sort_key IS NOT NULL GROUP BY game, sort_key;

-- Nodes of 0.1.0 change stats and not rankings. While this has its row, the users after after_id are yet to be
-- ranked anew.
CREATE TABLE IF NOT EXISTS ranking_rebuild (
  id TINYINT NOT NULL PRIMARY KEY,
  after_id VARBINARY(32) NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO ranking_rebuild (id, after_id) SELECT 1, '' FROM counters WHERE name = 'rooms' AND next_number > 100001;

-- The battles whose loss of points an admin has made good.
CREATE TABLE IF NOT EXISTS rating_refunds (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY
) ENGINE = InnoDB;

-- Where accounts have logged in from. seen_on is the start of the latest such day.
CREATE TABLE IF NOT EXISTS user_addresses (
  user_id VARBINARY(32) NOT NULL,
  address VARBINARY(64) NOT NULL,
  seen_on BIGINT NOT NULL,
  PRIMARY KEY (user_id, address),
  KEY user_addresses_by_address (address, seen_on),
  KEY user_addresses_by_day (seen_on)
) ENGINE = InnoDB;
