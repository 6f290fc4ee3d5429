CREATE PROCEDURE spamsql_prune(
  in_user $text, in_max_rows BIGINT UNSIGNED, in_retention_days BIGINT,
  INOUT io_dropped BIGINT, INOUT io_left BIGINT, INOUT io_records BIGINT)
  COMMENT 'Internal. Prunes one user, a batch to a transaction, and adds to the running sums.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_rows, v_dropped, v_total, v_spam BIGINT DEFAULT 0;
  DECLARE v_cutoff DOUBLE;
  DECLARE v_has_expired BOOLEAN;
  DECLARE v_after, v_last VARBINARY(255);

  -- Finding out what must go takes no lock, and a user with nothing to lose is never locked.
  $separately(BEGIN
    CALL spamsql_find_user(in_user, v_uid);
    SELECT COUNT(*) INTO v_rows FROM words WHERE uid = v_uid;

    IF v_rows > in_max_rows THEN
      SELECT MAX(total), MAX(spam) INTO v_total, v_spam FROM documents WHERE uid = v_uid;

      -- The rank of the first row past the budget. Each row has that of its word.
      SELECT LEAST(MAX(word_rank), $bias_rank / 2) INTO v_cutoff
      FROM (SELECT $rank(all_w, d) AS word_rank
            FROM $fixed_totals(v_total, v_spam) AS d
            CROSS JOIN words AS w
            STRAIGHT_JOIN words AS all_w ON all_w.uid = v_uid AND all_w.word = w.word AND all_w.category = 0
            WHERE w.uid = v_uid
            ORDER BY word_rank DESC LIMIT in_max_rows, 1) AS first_past_budget;
    END IF;

    IF in_retention_days IS NOT NULL THEN
      SELECT COUNT(*) > 0 INTO v_has_expired
      FROM (SELECT 1 FROM spamsql_learned WHERE uid = v_uid AND $is_expired(in_retention_days) LIMIT 1) AS any_one;
    END IF;
  END);

  -- Each batch goes on from the last key of the one before, so every row is passed once.
  SET v_after = IF(v_cutoff IS NULL, NULL, '');
  WHILE v_after IS NOT NULL DO
    SET v_last = NULL;
    $separately_locking(in_user, v_uid,
      CALL spamsql_drop_words(v_uid, v_cutoff, v_total, v_spam, v_after, v_last, v_dropped));
    SET v_after = v_last;
  END WHILE;

  SET v_after = IF(v_has_expired, '', NULL);
  WHILE v_after IS NOT NULL DO
    SET v_last = NULL;
    $separately_locking(in_user, v_uid,
      CALL spamsql_drop_records(v_uid, in_retention_days, v_after, v_last, io_records));
    SET v_after = v_last;
  END WHILE;

  IF v_dropped > 0 THEN
    $separately(SELECT COUNT(*) INTO v_rows FROM words WHERE uid = v_uid);
  END IF;
  SET io_dropped = io_dropped + v_dropped, io_left = io_left + v_rows;
END;
