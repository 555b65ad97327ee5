-- The snapshots of an ended battle, in place of its rows in `snapshots`. server/archive/snapshot_codec.hpp has the format.
-- Rows lie in the order of id, in which they were packed, so that pages fill up.
CREATE TABLE IF NOT EXISTS packed_snapshots (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  battle_id VARBINARY(32) NOT NULL UNIQUE,
  packed MEDIUMBLOB NOT NULL
) ENGINE = InnoDB;
