-- Shared boards.

-- Every change of a study locks its row first. tags is JSON, a list of pairs, or empty.
CREATE TABLE IF NOT EXISTS studies (
  id VARBINARY(32) NOT NULL PRIMARY KEY,
  owner_id VARBINARY(32) NOT NULL,
  game VARCHAR(32) NOT NULL,
  rule VARCHAR(32) NOT NULL,
  title VARCHAR(100) NOT NULL,
  version BIGINT NOT NULL,
  shown_node_id BIGINT NOT NULL,
  last_node_id BIGINT NOT NULL,
  moves INT NOT NULL,
  bytes INT NOT NULL,
  changed_at BIGINT NOT NULL,
  tags MEDIUMTEXT NOT NULL,
  KEY studies_by_owner (owner_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- The root has id 0 and parent -1. Siblings stand in the order of place. marks is as the tags above.
CREATE TABLE IF NOT EXISTS study_nodes (
  study_id VARBINARY(32) NOT NULL,
  id BIGINT NOT NULL,
  parent BIGINT NOT NULL,
  place BIGINT NOT NULL,
  move VARBINARY(16) NOT NULL,
  notation VARCHAR(16) NOT NULL,
  wxf VARCHAR(16) NOT NULL,
  fen VARCHAR(512) NOT NULL,
  in_check TINYINT NOT NULL,
  comment MEDIUMTEXT NOT NULL,
  marks MEDIUMTEXT NOT NULL,
  PRIMARY KEY (study_id, id),
  KEY study_nodes_by_parent (study_id, parent, move)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- role is 0 for muted, 2 for a mover and 3 for an editor. Plain followers have no row.
CREATE TABLE IF NOT EXISTS study_roles (
  study_id VARBINARY(32) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  role TINYINT NOT NULL,
  PRIMARY KEY (study_id, user_id),
  KEY study_roles_by_user (user_id)
) ENGINE = InnoDB;
