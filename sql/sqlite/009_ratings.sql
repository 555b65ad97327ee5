-- Provisional ratings, the ranking, and what admins need to judge fair play. Times are ms since 1970.

-- What the guards against farming keep beside a row of stats. days counts those with a rated battle.
CREATE TABLE stats_guards (
  user_id TEXT NOT NULL,
  game TEXT NOT NULL,
  established INTEGER NOT NULL,
  days INTEGER NOT NULL,
  provisional_wins INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
) WITHOUT ROWID;

INSERT INTO stats_guards (user_id, game, established, days, provisional_wins)
  SELECT user_id, game, 1, 5, 0 FROM stats WHERE points IS NOT NULL AND deviation <= 110000000;

-- The leaderboards. sort_key is the points, and 100000 more if they are established. It is NULL until barred_until,
-- which is otherwise 0.
CREATE TABLE rankings (
  user_id TEXT NOT NULL,
  game TEXT NOT NULL,
  sort_key INTEGER,
  barred_until INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
) WITHOUT ROWID;
CREATE INDEX rankings_in_order ON rankings (game, sort_key, user_id);
CREATE INDEX rankings_by_bar ON rankings (barred_until);

INSERT INTO rankings (user_id, game, sort_key, barred_until)
  SELECT s.user_id, s.game,
    CASE WHEN a.banned_until > 0 THEN NULL WHEN s.deviation <= 110000000 THEN s.points + 100000 ELSE s.points END,
    a.banned_until
  FROM stats s JOIN accounts a ON a.user_id = s.user_id WHERE s.points IS NOT NULL;

-- How many users have each key, so that a rank is a sum of few rows.
CREATE TABLE ranking_counts (
  game TEXT NOT NULL,
  sort_key INTEGER NOT NULL,
  users INTEGER NOT NULL,
  PRIMARY KEY (game, sort_key)
) WITHOUT ROWID;

INSERT INTO ranking_counts (game, sort_key, users)
  SELECT game, sort_key, COUNT(*) FROM rankings WHERE sort_key IS NOT NULL GROUP BY game, sort_key;

-- Stays empty here, as no node of an older version can run beside this one.
CREATE TABLE ranking_rebuild (
  id INTEGER NOT NULL PRIMARY KEY,
  after_id TEXT NOT NULL
) WITHOUT ROWID;

-- The battles whose loss of points an admin has made good.
CREATE TABLE rating_refunds (
  battle_id TEXT NOT NULL PRIMARY KEY
) WITHOUT ROWID;

-- Where accounts have logged in from. seen_on is the start of the latest such day.
CREATE TABLE user_addresses (
  user_id TEXT NOT NULL,
  address TEXT NOT NULL,
  seen_on INTEGER NOT NULL,
  PRIMARY KEY (user_id, address)
) WITHOUT ROWID;
CREATE INDEX user_addresses_by_address ON user_addresses (address, seen_on);
CREATE INDEX user_addresses_by_day ON user_addresses (seen_on);
