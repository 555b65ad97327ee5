-- Who follows whom, and who may invite them.

CREATE TABLE IF NOT EXISTS follows (
  user_id VARBINARY(32) NOT NULL,
  followed_id VARBINARY(32) NOT NULL,
  PRIMARY KEY (user_id, followed_id),
  KEY follows_by_followed (followed_id)
) ENGINE = InnoDB;

-- invites_from is accounts, followed or nobody. A user without a row takes invites from anyone.
CREATE TABLE IF NOT EXISTS invite_settings (
  user_id VARBINARY(32) NOT NULL PRIMARY KEY,
  invites_from VARBINARY(16) NOT NULL
) ENGINE = InnoDB;
