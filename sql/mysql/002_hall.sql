-- Accounts, ratings and moderation. Times are ms since 1970, and 0 is "never" or "none".

-- What a user has beyond a name. A guest has a row too. purge_at is when an idle guest may go.
-- sanctioned_until is the later of muted_until and banned_until.
CREATE TABLE IF NOT EXISTS accounts (
  user_id VARBINARY(32) NOT NULL PRIMARY KEY,
  account VARBINARY(32) UNIQUE,
  password_hash VARBINARY(128),
  email VARBINARY(254) UNIQUE,
  qq_open_id VARBINARY(128) UNIQUE,
  admin TINYINT NOT NULL DEFAULT 0,
  muted_until BIGINT NOT NULL DEFAULT 0,
  banned_until BIGINT NOT NULL DEFAULT 0,
  sanctioned_until BIGINT NOT NULL DEFAULT 0,
  last_address VARBINARY(64) NOT NULL DEFAULT '',
  purge_at BIGINT NOT NULL DEFAULT 0,
  KEY accounts_by_purge (purge_at),
  KEY accounts_by_sanction (sanctioned_until)
) ENGINE = InnoDB;

-- The account names and nicknames of registered users, folded in case and width.
CREATE TABLE IF NOT EXISTS names (
  folded VARBINARY(1400) NOT NULL PRIMARY KEY,
  user_id VARBINARY(32) NOT NULL,
  KEY names_by_user (user_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS tokens (
  user_id VARBINARY(32) NOT NULL,
  hash VARBINARY(64) NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (user_id, hash),
  KEY tokens_by_expiry (expires_at)
) ENGINE = InnoDB;

-- subject says what the code is for and whose it is, such as reset:lan@example.org.
CREATE TABLE IF NOT EXISTS mail_codes (
  subject VARBINARY(300) NOT NULL PRIMARY KEY,
  email VARBINARY(254) NOT NULL,
  code_hash VARBINARY(64) NOT NULL,
  guesses INT NOT NULL,
  expires_at BIGINT NOT NULL,
  KEY mail_codes_by_expiry (expires_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS blocks (
  user_id VARBINARY(32) NOT NULL,
  blocked_id VARBINARY(32) NOT NULL,
  PRIMARY KEY (user_id, blocked_id)
) ENGINE = InnoDB;

-- The Glicko-2 figures are in millionths. points is the rounded rating of a ranked user, else NULL.
CREATE TABLE IF NOT EXISTS stats (
  user_id VARBINARY(32) NOT NULL,
  game VARBINARY(32) NOT NULL,
  rating BIGINT NOT NULL,
  deviation BIGINT NOT NULL,
  volatility BIGINT NOT NULL,
  rated_at BIGINT NOT NULL,
  points INT,
  wins INT NOT NULL,
  losses INT NOT NULL,
  draws INT NOT NULL,
  side_balance INT NOT NULL,
  PRIMARY KEY (user_id, game),
  KEY stats_by_points (game, points, user_id)
) ENGINE = InnoDB;

-- How many ranked users have each number of points, so that a rank is a sum of few rows.
CREATE TABLE IF NOT EXISTS point_counts (
  game VARBINARY(32) NOT NULL,
  points INT NOT NULL,
  users INT NOT NULL,
  PRIMARY KEY (game, points)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS rating_changes (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY,
  points0 INT NOT NULL,
  change0 INT NOT NULL,
  points1 INT NOT NULL,
  change1 INT NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS address_bans (
  address VARBINARY(64) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  banned_until BIGINT NOT NULL,
  PRIMARY KEY (user_id, address),
  KEY address_bans_by_end (banned_until)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS site_rules (
  id INT NOT NULL PRIMARY KEY,
  guests_chat TINYINT NOT NULL,
  guests_watch TINYINT NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO site_rules (id, guests_chat, guests_watch) VALUES (1, 1, 1);

-- chat is a JSON array of the lines that the report is about.
CREATE TABLE IF NOT EXISTS reports (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  reporter_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  reason TEXT NOT NULL,
  chat MEDIUMTEXT NOT NULL,
  created_at BIGINT NOT NULL,
  resolved TINYINT NOT NULL,
  note TEXT NOT NULL,
  KEY reports_by_state (resolved, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- admin_id is empty for the command line.
CREATE TABLE IF NOT EXISTS audit_log (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  admin_id VARBINARY(32) NOT NULL,
  action VARBINARY(32) NOT NULL,
  target VARBINARY(255) NOT NULL,
  note TEXT NOT NULL,
  created_at BIGINT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
