-- What the engine found in each position of a reviewed game. A review is done when it has them all.

-- subject is battle:ID or record:ID. score is for seat 0. ends_in is -1 unless the result is forced.
-- moves and notation are words between spaces.
CREATE TABLE IF NOT EXISTS review_positions (
  subject VARBINARY(48) NOT NULL,
  ply INT NOT NULL,
  record_id BIGINT,
  score INT NOT NULL,
  ends_in INT NOT NULL,
  depth INT NOT NULL,
  moves VARCHAR(255) NOT NULL,
  notation VARCHAR(255) NOT NULL,
  engine VARCHAR(64) NOT NULL,
  PRIMARY KEY (subject, ply),
  FOREIGN KEY (record_id) REFERENCES library_games (id) ON DELETE CASCADE
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
