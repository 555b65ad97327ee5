-- Which records are battles of this site, and how far library_changes is pruned.

-- private_seat is the opponent's if their name needs their consent, else -1. hidden is 1 while that is lacking.
CREATE TABLE IF NOT EXISTS library_battles (
  game_id BIGINT NOT NULL PRIMARY KEY,
  battle_id VARBINARY(32) NOT NULL,
  private_seat TINYINT NOT NULL,
  hidden TINYINT NOT NULL,
  KEY library_battles_by_battle (battle_id),
  FOREIGN KEY (game_id) REFERENCES library_games (id) ON DELETE CASCADE
) ENGINE = InnoDB;

-- A private record from before is linked where it fits just one of its owner's battles, and that was private.
INSERT IGNORE INTO library_battles (game_id, battle_id, private_seat, hidden)
  SELECT g.id, MIN(b.id), MIN(CASE WHEN b.player0_id = g.owner_id THEN 1 ELSE 0 END), 1
  FROM library_games g
  JOIN history h ON h.user_id = g.owner_id AND h.ended_at <= g.added_at
  JOIN battles b ON b.id = h.battle_id AND b.game = g.game AND b.plies = g.plies AND b.result = g.result
  WHERE g.private = 1 AND g.title = '' AND g.event = '' AND g.record LIKE '%"qiguan"%'
    AND b.player0_id NOT LIKE 'bot-%' AND b.player1_id NOT LIKE 'bot-%'
  GROUP BY g.id HAVING COUNT(*) = 1 AND MIN(b.private) = 1;

-- One row. The changes of erased games are gone up to the revision pruned_to, and go next up to marked.
CREATE TABLE IF NOT EXISTS library_pruning (
  id TINYINT NOT NULL PRIMARY KEY,
  pruned_to BIGINT NOT NULL,
  marked BIGINT NOT NULL,
  marked_at BIGINT NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO library_pruning (id, pruned_to, marked, marked_at) VALUES (1, 0, 0, 0);
