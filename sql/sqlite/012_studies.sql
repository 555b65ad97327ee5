-- Shared boards.

-- Every change of a study reads its row first. tags is JSON, a list of pairs, or empty.
CREATE TABLE studies (
  id TEXT NOT NULL PRIMARY KEY,
  owner_id TEXT NOT NULL,
  game TEXT NOT NULL,
  rule TEXT NOT NULL,
  title TEXT NOT NULL,
  version INTEGER NOT NULL,
  shown_node_id INTEGER NOT NULL,
  last_node_id INTEGER NOT NULL,
  moves INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  tags TEXT NOT NULL
);

CREATE INDEX studies_by_owner ON studies (owner_id);

-- The root has id 0 and parent -1. Siblings stand in the order of place. marks is as the tags above.
CREATE TABLE study_nodes (
  study_id TEXT NOT NULL,
  id INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  place INTEGER NOT NULL,
  move TEXT NOT NULL,
  notation TEXT NOT NULL,
  wxf TEXT NOT NULL,
  fen TEXT NOT NULL,
  in_check INTEGER NOT NULL,
  comment TEXT NOT NULL,
  marks TEXT NOT NULL,
  PRIMARY KEY (study_id, id)
);

CREATE INDEX study_nodes_by_parent ON study_nodes (study_id, parent, move);

-- role is 0 for muted, 2 for a mover and 3 for an editor. Plain followers have no row.
CREATE TABLE study_roles (
  study_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  role INTEGER NOT NULL,
  PRIMARY KEY (study_id, user_id)
);

CREATE INDEX study_roles_by_user ON study_roles (user_id);
