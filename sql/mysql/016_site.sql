-- Chat and logins, while site.keep_days says so. Times are ms since 1970.
CREATE TABLE IF NOT EXISTS activity_log (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  created_at BIGINT NOT NULL,
  kind VARBINARY(8) NOT NULL,
  user_id VARBINARY(32) NOT NULL,
  name VARCHAR(64) NOT NULL,
  address VARBINARY(64) NOT NULL,
  place VARBINARY(64) NOT NULL,
  said TEXT NOT NULL,
  KEY activity_by_user (user_id, id),
  KEY activity_by_address (address, id),
  KEY activity_by_time (created_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- For the admins' plots.
CREATE TABLE IF NOT EXISTS site_hours (
  starts_at BIGINT NOT NULL PRIMARY KEY,
  online BIGINT NOT NULL,
  battles BIGINT NOT NULL,
  database_bytes BIGINT NOT NULL
) ENGINE = InnoDB;
