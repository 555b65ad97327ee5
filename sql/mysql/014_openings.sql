-- The battles that are played under an opening rule. swapped says, once one has ended, whether seat 0 had the second side.
CREATE TABLE IF NOT EXISTS battle_openings (
  battle_id VARBINARY(32) NOT NULL PRIMARY KEY,
  opening VARCHAR(32) NOT NULL,
  swapped TINYINT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
