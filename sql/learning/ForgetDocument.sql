CREATE PROCEDURE ForgetDocument(in_uid $text, in_doc_id $text)
  COMMENT 'Takes a learned document out again. One row: forgotten, 0 for an unknown id. CALL ForgetDocument(1, ''comment-42'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_doc_id VARBINARY(255);
  DECLARE v_is_known BOOLEAN;

  $require(in_doc_id, 'doc_id');
  $check_doc_id(in_doc_id);
  SET v_doc_id = in_doc_id;

  $atomically(BEGIN
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);

    -- Try to take the id: a locking read of an absent one would lock a gap that other users share.
    SET v_is_known = FALSE;
    BEGIN
      DECLARE EXIT HANDLER FOR 1062 SET v_is_known = TRUE;
      INSERT INTO spamsql_learned (uid, doc_id, is_spam, category, words, derived, step, generation, learned_at)
      VALUES (v_uid, v_doc_id, FALSE, 0, '', '', 0, 0, UTC_TIMESTAMP());
    END;

    IF v_is_known THEN
      CALL spamsql_unlearn(v_uid, v_doc_id);
    ELSE
      DELETE FROM spamsql_learned WHERE uid = v_uid AND doc_id = v_doc_id;
      DELETE FROM documents WHERE uid = v_uid AND writes = 1;
    END IF;
  END);

  SELECT v_is_known AS forgotten;
END;
