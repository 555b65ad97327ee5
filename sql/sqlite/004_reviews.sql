-- What the engine found in each position of a reviewed game. A review is done when it has them all.

-- subject is battle:ID or record:ID. score is for seat 0. ends_in is -1 unless the result is forced.
-- moves and notation are words between spaces.
CREATE TABLE review_positions (
  subject TEXT NOT NULL,
  ply INTEGER NOT NULL,
  record_id INTEGER REFERENCES library_games (id) ON DELETE CASCADE,
  score INTEGER NOT NULL,
  ends_in INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  moves TEXT NOT NULL,
  notation TEXT NOT NULL,
  engine TEXT NOT NULL,
  PRIMARY KEY (subject, ply)
) WITHOUT ROWID;

CREATE INDEX review_positions_by_record ON review_positions (record_id) WHERE record_id IS NOT NULL;
