CREATE PROCEDURE spamsql_split(in_words $text, OUT out_list $text)
  COMMENT 'Internal. Turns comma-separated words into a list. A backslash escapes a comma or itself.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words $text;

  $require(in_words, 'words');
  $limit_bytes(in_words, 'words', $max_words_bytes);

  -- Tabs and line breaks count as spaces, and so do the bytes 1 and 2, which are needed below.
  SET v_words = REPLACE(REPLACE(REPLACE(in_words, '\t', ' '), '\r', ' '), '\n', ' '),
      v_words = REPLACE(REPLACE(v_words, $byte(1), ' '), $byte(2), ' ');

  -- Byte 1 now stands for a separator, and byte 2 for a backslash that belongs to a word.
  SET v_words = REPLACE(REPLACE(v_words, '\\\\', $byte(2)), '\\,', '\t'),
      v_words = REPLACE(REPLACE(REPLACE(v_words, ',', $byte(1)), '\t', ','), '\\', $byte(2));

  -- The padding keeps the length: a REPLACE that changes it takes quadratic time on MariaDB.
  SET out_list = REPLACE(REPLACE(JSON_QUOTE(v_words), '\\u0001', '",   "'), '\\u0002', '\\u005c');
END;
