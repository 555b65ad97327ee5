-- Who follows whom, and who may invite them.

CREATE TABLE follows (
  user_id TEXT NOT NULL,
  followed_id TEXT NOT NULL,
  PRIMARY KEY (user_id, followed_id)
) WITHOUT ROWID;
CREATE INDEX follows_by_followed ON follows (followed_id);

-- invites_from is accounts, followed or nobody. A user without a row takes invites from anyone.
CREATE TABLE invite_settings (
  user_id TEXT NOT NULL PRIMARY KEY,
  invites_from TEXT NOT NULL
) WITHOUT ROWID;
