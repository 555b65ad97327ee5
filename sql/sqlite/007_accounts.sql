-- What accounts and moderation keep beside their first tables. Times are ms since 1970.

-- An address that was bound without the password. Until ends_at only former_email, if any, can reset the
-- password. token_hash is that of the login which bound it.
CREATE TABLE email_waits (
  user_id TEXT NOT NULL PRIMARY KEY,
  former_email TEXT UNIQUE,
  token_hash TEXT NOT NULL,
  ends_at INTEGER NOT NULL
);

-- What a banned user is told.
CREATE TABLE ban_reasons (
  user_id TEXT NOT NULL PRIMARY KEY,
  reason TEXT NOT NULL
);

CREATE TABLE admin_aborts (
  battle_id TEXT NOT NULL PRIMARY KEY
);

INSERT OR IGNORE INTO admin_aborts (battle_id)
  SELECT b.id FROM audit_log l JOIN battles b ON b.id = l.target WHERE l.action = 'admin.abort';

-- The users whom an entry concerns although its target is no user, such as the players of a battle.
CREATE TABLE audit_users (
  entry_id INTEGER NOT NULL,
  place INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  PRIMARY KEY (entry_id, place)
);

INSERT OR IGNORE INTO audit_users (entry_id, place, user_id)
  SELECT l.id, 0, b.player0_id FROM audit_log l JOIN battles b ON b.id = l.target
  UNION ALL SELECT l.id, 1, b.player1_id FROM audit_log l JOIN battles b ON b.id = l.target
  UNION ALL SELECT l.id, 0, r.user_id FROM audit_log l JOIN reports r ON r.id = l.target
  UNION ALL SELECT l.id, 0, u.id FROM audit_log l JOIN users u ON u.id = SUBSTR(l.note, INSTR(l.note, ' ') + 1)
    WHERE l.action IN ('watch.mute', 'watch.kick');

-- A user's name when a report or the audit log last mentioned them. It outlasts their account.
CREATE TABLE recorded_names (
  user_id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL
);

INSERT OR IGNORE INTO recorded_names (user_id, name)
  SELECT u.id, u.name FROM (
    SELECT admin_id AS id FROM audit_log UNION SELECT target FROM audit_log UNION SELECT user_id FROM audit_users
    UNION SELECT reporter_id FROM reports UNION SELECT user_id FROM reports
  ) mentioned JOIN users u ON u.id = mentioned.id;
