-- A personal API token is valid while its hash is also in `tokens`. scopes has a bit for each.
CREATE TABLE IF NOT EXISTS api_tokens (
  user_id VARBINARY(32) NOT NULL,
  id VARBINARY(32) NOT NULL,
  name VARCHAR(64) NOT NULL,
  scopes INT NOT NULL,
  created_at BIGINT NOT NULL,
  hash VARBINARY(64) NOT NULL,
  PRIMARY KEY (user_id, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
