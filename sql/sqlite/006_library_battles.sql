-- Which records are battles of this site, and how far library_changes is pruned.

-- private_seat is the opponent's if their name needs their consent, else -1. hidden is 1 while that is lacking.
CREATE TABLE library_battles (
  game_id INTEGER PRIMARY KEY REFERENCES library_games (id) ON DELETE CASCADE,
  battle_id TEXT NOT NULL,
  private_seat INTEGER NOT NULL,
  hidden INTEGER NOT NULL
);

CREATE INDEX library_battles_by_battle ON library_battles (battle_id);

-- A private record from before is linked where it fits just one of its owner's battles, and that was private.
INSERT INTO library_battles (game_id, battle_id, private_seat, hidden)
  SELECT g.id, MIN(b.id), MIN(CASE WHEN b.player0_id = g.owner_id THEN 1 ELSE 0 END), 1
  FROM library_games g
  JOIN history h ON h.user_id = g.owner_id AND h.ended_at <= g.added_at
  JOIN battles b ON b.id = h.battle_id AND b.game = g.game AND b.plies = g.plies AND b.result = g.result
  WHERE g.private = 1 AND g.title = '' AND g.event = '' AND g.record LIKE '%"qiguan"%'
    AND b.player0_id NOT LIKE 'bot-%' AND b.player1_id NOT LIKE 'bot-%'
  GROUP BY g.id HAVING COUNT(*) = 1 AND MIN(b.private) = 1;

-- One row. The changes of erased games are gone up to the revision pruned_to, and go next up to marked.
CREATE TABLE library_pruning (
  id INTEGER PRIMARY KEY,
  pruned_to INTEGER NOT NULL,
  marked INTEGER NOT NULL,
  marked_at INTEGER NOT NULL
);

INSERT INTO library_pruning (id, pruned_to, marked, marked_at) VALUES (1, 0, 0, 0);
