CREATE PROCEDURE spamsql_learn(
  in_uid $uid, in_shared_uid $uid, in_generation INT UNSIGNED, in_doc_id VARBINARY(255),
  in_is_spam BOOLEAN, in_category INT, in_words $text, in_derived $text, in_ending $text,
  OUT out_outcome $text)
  COMMENT 'Internal. The one learning path: adds a document to a locked user.'
  SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_features $text DEFAULT CONCAT(in_words, ',', in_derived);
  DECLARE v_step DOUBLE;
  DECLARE v_is_same, v_was_wrong, v_is_relabelled BOOLEAN DEFAULT FALSE;
  DECLARE v_occurrences, v_presences, v_affected, v_new_words BIGINT;

  -- Work out the step, and record the document under its id. The insert is also the test for an
  -- earlier document: a locking read of an absent id would lock a gap that other users share.
  SET out_outcome = 'learned';
  recording: LOOP
    IF in_category = 0 THEN
      CALL spamsql_spam_step(in_uid, in_shared_uid, v_features, in_ending, in_is_spam, v_step, v_was_wrong);
    ELSE
      CALL spamsql_category_step(in_uid, v_features, in_category, v_step);
    END IF;
    IF in_doc_id IS NULL THEN LEAVE recording; END IF;

    BEGIN
      DECLARE EXIT HANDLER FOR 1062 BEGIN END;
      INSERT INTO spamsql_learned (uid, doc_id, is_spam, category, words, derived, step, generation, learned_at)
      VALUES (in_uid, in_doc_id, in_is_spam, in_category, in_words, in_derived, v_step, in_generation, UTC_TIMESTAMP());
      LEAVE recording;
    END;

    SELECT (is_spam, category) <> (in_is_spam, in_category), (words, derived) = (in_words, in_derived)
    INTO v_is_relabelled, v_is_same
    FROM spamsql_learned WHERE uid = in_uid AND doc_id = in_doc_id FOR UPDATE;
    IF v_is_same AND NOT v_is_relabelled THEN
      SET out_outcome = 'unchanged';
      LEAVE this;
    END IF;

    CALL spamsql_unlearn(in_uid, in_doc_id);
    SET out_outcome = 'replaced';
  END LOOP;

  -- Category 0 holds a spam filter, or a sorter's sums over all categories. Plain words go in by
  -- themselves, so that the upsert tells how many are new even under a caller's old snapshot.
  SELECT COUNT(*), COUNT(DISTINCT word) INTO v_occurrences, v_presences FROM $each_word(in_words) AS plain;
  CALL spamsql_add_counts(in_uid, in_generation, 0, in_is_spam, in_words, v_step, v_affected);
  SET v_new_words = 2 * v_presences - v_affected;
  CALL spamsql_add_counts(in_uid, in_generation, 0, in_is_spam, in_derived, v_step, v_affected);
  IF in_category > 0 THEN
    CALL spamsql_add_counts(in_uid, in_generation, in_category, FALSE, v_features, v_step, v_affected);
  END IF;

  CALL spamsql_add_totals(in_uid, in_category, in_is_spam, 1, v_new_words, v_occurrences, v_presences);

  IF v_was_wrong OR v_is_relabelled THEN
    CALL spamsql_correct(in_uid, in_shared_uid, in_doc_id, in_is_spam, in_category, v_features, in_ending);
  END IF;
END this;
