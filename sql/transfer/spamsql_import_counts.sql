CREATE PROCEDURE spamsql_import_counts(in_uid $uid, in_words $text, in_counts $text)
  COMMENT 'Internal. Adds bare counts: comma-separated words, and a JSON array with a [spam, ham] for each.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words $text;

  -- Read as AddDocument reads them, so several spellings may add up in one row.
  CALL spamsql_split(LOWER(in_words), v_words);

  -- DISTINCT makes the server store and index the counts, where it would scan them for each word.
  INSERT INTO words (uid, word, spam, ham)
  SELECT in_uid, given.word, more_spam, more_ham
  FROM $each_word(v_words) AS given
  STRAIGHT_JOIN (SELECT DISTINCT place, more_spam, more_ham
                 FROM JSON_TABLE(in_counts, '$[*]' COLUMNS (
                   place FOR ORDINALITY, more_spam BIGINT PATH '$[0]', more_ham BIGINT PATH '$[1]')) AS pairs
                ) AS counts ON counts.place = given.place
  ON DUPLICATE KEY UPDATE spam = spam + more_spam, ham = ham + more_ham;
END;
