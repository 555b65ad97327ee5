-- What accounts and moderation keep beside their first tables. Times are ms since 1970.

-- An address that was bound without the password. Until ends_at only former_email, if any, can reset the
-- password. token_hash is that of the login which bound it.
CREATE TABLE IF NOT EXISTS email_waits (
  user_id VARBINARY(32) NOT NULL PRIMARY KEY,
  former_email VARBINARY(254) UNIQUE,
  token_hash VARBINARY(64) NOT NULL,
  ends_at BIGINT NOT NULL
) ENGINE = InnoDB;

-- What a banned user is told.
CREATE TABLE IF NOT EXISTS ban_reasons (
  user_id VARBINARY(32) NOT NULL PRIMARY KEY,
  reason TEXT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS admin_aborts (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY
) ENGINE = InnoDB;

INSERT IGNORE INTO admin_aborts (battle_id)
  SELECT b.id FROM audit_log l JOIN battles b ON b.id = l.target WHERE l.action = 'admin.abort';

-- The users whom an entry concerns although its target is no user, such as the players of a battle.
CREATE TABLE IF NOT EXISTS audit_users (
  entry_id BIGINT NOT NULL,
  place INT NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  PRIMARY KEY (entry_id, place)
) ENGINE = InnoDB;

INSERT IGNORE INTO audit_users (entry_id, place, user_id)
  SELECT l.id, 0, b.player0_id FROM audit_log l JOIN battles b ON b.id = l.target
  UNION ALL SELECT l.id, 1, b.player1_id FROM audit_log l JOIN battles b ON b.id = l.target
  UNION ALL SELECT l.id, 0, r.user_id FROM audit_log l JOIN reports r ON r.id = l.target
  UNION ALL SELECT l.id, 0, u.id FROM audit_log l JOIN users u ON u.id = SUBSTR(l.note, INSTR(l.note, ' ') + 1)
    WHERE l.action IN ('watch.mute', 'watch.kick');

-- A user's name when a report or the audit log last mentioned them. It outlasts their account.
CREATE TABLE IF NOT EXISTS recorded_names (
  user_id VARBINARY(32) NOT NULL PRIMARY KEY,
  name VARCHAR(64) NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

INSERT IGNORE INTO recorded_names (user_id, name)
  SELECT u.id, u.name FROM (
    SELECT admin_id AS id FROM audit_log UNION SELECT target FROM audit_log UNION SELECT user_id FROM audit_users
    UNION SELECT reporter_id FROM reports UNION SELECT user_id FROM reports
  ) mentioned JOIN users u ON u.id = mentioned.id;
