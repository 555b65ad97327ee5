-- Accounts, ratings and moderation. Times are ms since 1970, and 0 is "never" or "none".

-- What a user has beyond a name. A guest has a row too. purge_at is when an idle guest may go.
-- sanctioned_until is the later of muted_until and banned_until.
CREATE TABLE accounts (
  user_id TEXT NOT NULL PRIMARY KEY,
  account TEXT UNIQUE,
  password_hash TEXT,
  email TEXT UNIQUE,
  qq_open_id TEXT UNIQUE,
  admin INTEGER NOT NULL DEFAULT 0,
  muted_until INTEGER NOT NULL DEFAULT 0,
  banned_until INTEGER NOT NULL DEFAULT 0,
  sanctioned_until INTEGER NOT NULL DEFAULT 0,
  last_address TEXT NOT NULL DEFAULT '',
  purge_at INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX accounts_by_purge ON accounts (purge_at);
CREATE INDEX accounts_by_sanction ON accounts (sanctioned_until);

-- The account names and nicknames of registered users, folded in case and width.
CREATE TABLE names (
  folded TEXT NOT NULL PRIMARY KEY,
  user_id TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX names_by_user ON names (user_id);

CREATE TABLE tokens (
  user_id TEXT NOT NULL,
  hash TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (user_id, hash)
) WITHOUT ROWID;
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

-- subject says what the code is for and whose it is, such as reset:lan@example.org.
CREATE TABLE mail_codes (
  subject TEXT NOT NULL PRIMARY KEY,
  email TEXT NOT NULL,
  code_hash TEXT NOT NULL,
  guesses INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX mail_codes_by_expiry ON mail_codes (expires_at);

CREATE TABLE blocks (
  user_id TEXT NOT NULL,
  blocked_id TEXT NOT NULL,
  PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;

-- The Glicko-2 figures are in millionths. points is the rounded rating of a ranked user, else NULL.
CREATE TABLE stats (
  user_id TEXT NOT NULL,
  game TEXT NOT NULL,
  rating INTEGER NOT NULL,
  deviation INTEGER NOT NULL,
  volatility INTEGER NOT NULL,
  rated_at INTEGER NOT NULL,
  points INTEGER,
  wins INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  side_balance INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
) WITHOUT ROWID;
CREATE INDEX stats_by_points ON stats (game, points, user_id);

-- How many ranked users have each number of points, so that a rank is a sum of few rows.
CREATE TABLE point_counts (
  game TEXT NOT NULL,
  points INTEGER NOT NULL,
  users INTEGER NOT NULL,
  PRIMARY KEY (game, points)
) WITHOUT ROWID;

CREATE TABLE rating_changes (
  battle_id TEXT NOT NULL PRIMARY KEY,
  points0 INTEGER NOT NULL,
  change0 INTEGER NOT NULL,
  points1 INTEGER NOT NULL,
  change1 INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE address_bans (
  address TEXT NOT NULL,
  user_id TEXT NOT NULL,
  banned_until INTEGER NOT NULL,
  PRIMARY KEY (user_id, address)
) WITHOUT ROWID;
CREATE INDEX address_bans_by_end ON address_bans (banned_until);

CREATE TABLE site_rules (
  id INTEGER NOT NULL PRIMARY KEY,
  guests_chat INTEGER NOT NULL,
  guests_watch INTEGER NOT NULL
) WITHOUT ROWID;

INSERT INTO site_rules (id, guests_chat, guests_watch) VALUES (1, 1, 1);

-- chat is a JSON array of the lines that the report is about.
CREATE TABLE reports (
  id TEXT NOT NULL PRIMARY KEY,
  reporter_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  chat TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  resolved INTEGER NOT NULL,
  note TEXT NOT NULL
);
CREATE INDEX reports_by_state ON reports (resolved, id);

-- admin_id is empty for the command line.
CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY,
  admin_id TEXT NOT NULL,
  action TEXT NOT NULL,
  target TEXT NOT NULL,
  note TEXT NOT NULL,
  created_at INTEGER NOT NULL
);
