-- Every string is long and declares its character set. An argument past its limit then gets our
-- error and not the server's, and the database's own defaults play no part.
CREATE MACRO $text AS LONGTEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE MACRO $uid AS BIGINT UNSIGNED;

CREATE MACRO $byte(code) AS CHAR(:code USING utf8mb4) COLLATE utf8mb4_bin;

-- For a result: some drivers hand back a LONGTEXT with a binary collation as bytes.
CREATE MACRO $short(text) AS CAST(:text AS CHAR(255) CHARACTER SET utf8mb4);
