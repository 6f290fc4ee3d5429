CREATE PROCEDURE spamsql_score(
  in_uid $uid, in_shared_uid $uid, in_list $text,
  OUT out_score DOUBLE, OUT out_slope DOUBLE, OUT out_scale DOUBLE, OUT out_offset DOUBLE)
  COMMENT 'Internal. The user''s score on top of the shared model''s. The slope is NULL until both classes are learned.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_spam, v_ham, v_shared_spam, v_shared_ham BIGINT DEFAULT 0;
  DECLARE v_shared_score, v_unused DOUBLE DEFAULT 0;

  CALL spamsql_weigh(in_uid, in_list, out_score, out_scale, v_unused, v_spam, v_ham);
  SET out_offset = $offset(v_spam, v_ham);

  IF in_shared_uid IS NOT NULL THEN
    CALL spamsql_weigh(in_shared_uid, in_list, v_shared_score, v_unused, v_unused, v_shared_spam, v_shared_ham);
    SET out_score = out_score + v_shared_score, v_spam = v_spam + v_shared_spam, v_ham = v_ham + v_shared_ham;
  END IF;

  SET out_slope = IF(v_spam > 0 AND v_ham > 0, $slope(v_spam, v_ham), NULL);
END;
