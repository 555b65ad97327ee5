-- Clubs and classes. Times are ms since 1970.

-- An account name has up to 32 characters, which may be Chinese.
ALTER TABLE accounts MODIFY account VARBINARY(128);

-- Whoever has invite_key joins without approval. listed_as is the folded name of a club that can be found by
-- name, else NULL.
CREATE TABLE IF NOT EXISTS clubs (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  listed_as VARBINARY(255),
  notice TEXT NOT NULL,
  invite_key VARBINARY(32) NOT NULL,
  members INT NOT NULL,
  created_at BIGINT NOT NULL,
  KEY clubs_by_name (listed_as, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- role is owner, manager, member or pupil. A pupil is an account that the club made, and pupil_name is what
-- the manager's list called them. kept is 1 for a pupil who meets only the club's members.
CREATE TABLE IF NOT EXISTS club_members (
  club_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  role VARBINARY(16) NOT NULL,
  pupil_name VARCHAR(64) NOT NULL,
  kept TINYINT NOT NULL,
  joined_at BIGINT NOT NULL,
  PRIMARY KEY (club_id, user_id),
  KEY club_members_by_user (user_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS club_applications (
  club_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  applied_at BIGINT NOT NULL,
  PRIMARY KEY (club_id, user_id),
  KEY club_applications_by_user (user_id)
) ENGINE = InnoDB;
