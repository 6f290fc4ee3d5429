CREATE PROCEDURE spamsql_drop_words(
  in_uid $uid, in_cutoff DOUBLE, in_total BIGINT, in_spam BIGINT, in_after VARBINARY(255),
  OUT out_last VARBINARY(255), INOUT io_dropped BIGINT)
  COMMENT 'Internal. One batch: drops those of a locked user''s next words that rank at or below the cutoff.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words INT;
  DECLARE v_vocabulary, v_spam_occurrences, v_ham_occurrences, v_spam_presences, v_ham_presences BIGINT;

  SELECT MAX(word), IFNULL(SUM(category = 0), 0) INTO out_last, v_words
  FROM (SELECT word, category FROM words WHERE uid = in_uid AND word > in_after
        ORDER BY word, category LIMIT $rows_a_batch) AS next_rows;

  SELECT SUM(vocabulary), SUM(spam_occurrences), SUM(ham_occurrences), SUM(spam_presences), SUM(ham_presences)
  INTO v_vocabulary, v_spam_occurrences, v_ham_occurrences, v_spam_presences, v_ham_presences
  FROM $sums_of($rows_to_drop(in_uid, in_after, v_words, in_cutoff, in_total, in_spam)) AS lost
  WHERE category = 0;

  IF v_vocabulary IS NOT NULL THEN
    -- The new generation tells a word that is learned again from the one that older documents held.
    UPDATE documents
    SET generation       = generation + 1,
        vocabulary       = vocabulary - v_vocabulary,
        spam_occurrences = spam_occurrences - v_spam_occurrences,
        ham_occurrences  = ham_occurrences - v_ham_occurrences,
        spam_presences   = spam_presences - v_spam_presences,
        ham_presences    = ham_presences - v_ham_presences
    WHERE uid = in_uid;

    UPDATE $sums_of($rows_to_drop(in_uid, in_after, v_words, in_cutoff, in_total, in_spam)) AS lost
    STRAIGHT_JOIN spamsql_categories AS c FORCE INDEX (PRIMARY) ON c.uid = in_uid AND c.category = lost.category
    SET c.occurrences = c.occurrences - lost.ham_occurrences,
        c.presences   = c.presences - lost.ham_presences;

    DELETE w FROM $rows_to_drop(in_uid, in_after, v_words, in_cutoff, in_total, in_spam);
    SET io_dropped = io_dropped + ROW_COUNT();
  END IF;
END;
