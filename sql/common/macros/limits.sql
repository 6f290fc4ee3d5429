-- Twice this still fits in one packet on a default MariaDB (16 MiB), which leaves room to escape.
CREATE MACRO $max_text_bytes   AS 8000000;
CREATE MACRO $max_words_bytes  AS 2000000;
CREATE MACRO $max_fields_bytes AS 200000;
CREATE MACRO $max_fields       AS 32;
CREATE MACRO $max_id_bytes     AS 255;
CREATE MACRO $max_batch        AS 1000;
CREATE MACRO $max_categories   AS 1000;
