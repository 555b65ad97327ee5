-- The battles that are played under an opening rule. swapped says, once one has ended, whether seat 0 had the second side.
CREATE TABLE battle_openings (
  battle_id TEXT NOT NULL PRIMARY KEY,
  opening TEXT NOT NULL,
  swapped INTEGER NOT NULL
) WITHOUT ROWID;
