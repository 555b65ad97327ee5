-- Clubs and classes. Times are ms since 1970.

-- Whoever has invite_key joins without approval. listed_as is the folded name of a club that can be found by
-- name, else NULL.
CREATE TABLE clubs (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  listed_as TEXT,
  notice TEXT NOT NULL,
  invite_key TEXT NOT NULL,
  members INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX clubs_by_name ON clubs (listed_as, id);

-- role is owner, manager, member or pupil. A pupil is an account that the club made, and pupil_name is what
-- the manager's list called them. kept is 1 for a pupil who meets only the club's members.
CREATE TABLE club_members (
  club_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  role TEXT NOT NULL,
  pupil_name TEXT NOT NULL,
  kept INTEGER NOT NULL,
  joined_at INTEGER NOT NULL,
  PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;
CREATE INDEX club_members_by_user ON club_members (user_id);

CREATE TABLE club_applications (
  club_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  applied_at INTEGER NOT NULL,
  PRIMARY KEY (club_id, user_id)
) WITHOUT ROWID;
CREATE INDEX club_applications_by_user ON club_applications (user_id);
