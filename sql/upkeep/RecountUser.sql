CREATE PROCEDURE RecountUser(in_uid $text)
  COMMENT 'Sets a user''s stored totals from their rows, and commits. One row: mended. CALL RecountUser(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_mended INT DEFAULT 0;

  $separately_locking(in_uid, v_uid, BEGIN
    -- Categories first, as a sorter's documents are the sum of theirs.
    UPDATE $wrong_category_totals(uid = v_uid)
    SET c.documents = t.documents, c.occurrences = t.occurrences, c.presences = t.presences;
    SET v_mended = ROW_COUNT();

    UPDATE $wrong_user_totals(uid = v_uid)
    SET d.total = t.total, d.spam = t.spam, d.vocabulary = t.vocabulary, d.categories = t.categories,
        d.spam_occurrences = t.spam_occurrences, d.ham_occurrences = t.ham_occurrences,
        d.spam_presences = t.spam_presences, d.ham_presences = t.ham_presences;
    SET v_mended = v_mended + ROW_COUNT();
  END);

  SELECT v_mended > 0 AS mended;
END;
