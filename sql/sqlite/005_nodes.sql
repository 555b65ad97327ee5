-- Nodes that others have lately taken for dead. One that can't reach the live store learns it here.

CREATE TABLE expelled_nodes (
  node TEXT NOT NULL PRIMARY KEY,
  expelled_at INTEGER NOT NULL
);
