-- Nodes that others have lately taken for dead. One that can't reach Redis learns it here.

CREATE TABLE IF NOT EXISTS expelled_nodes (
  node VARBINARY(32) NOT NULL PRIMARY KEY,
  expelled_at BIGINT NOT NULL
) ENGINE = InnoDB;
