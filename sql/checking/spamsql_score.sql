CREATE PROCEDURE spamsql_score(
  in_uid $uid, in_shared_uid $uid, in_list $text,
  OUT out_score DOUBLE, OUT out_slope DOUBLE, OUT out_scale DOUBLE, OUT out_caution DOUBLE)
  COMMENT 'Internal. The user''s score on top of the shared model''s. The slope is NULL until both classes are learned.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_spam, v_ham, v_shared_spam, v_shared_ham BIGINT;
  DECLARE v_evidence, v_novelty, v_bias, v_unused DOUBLE;

  CALL spamsql_weigh(in_uid, in_list, v_evidence, v_novelty, out_scale, v_spam, v_ham, v_bias);
  SET out_caution = $caution(v_spam, v_ham),
      out_caution = IF(in_shared_uid IS NULL, out_caution, $linked_caution(out_caution, v_bias, v_evidence)),
      out_score = v_evidence + v_novelty - out_caution;

  IF in_shared_uid IS NOT NULL THEN
    CALL spamsql_weigh(in_shared_uid, in_list, v_evidence, v_novelty, v_unused, v_shared_spam, v_shared_ham, v_unused);
    SET out_score = out_score + (v_evidence + v_novelty - $caution(v_shared_spam, v_shared_ham)),
        v_spam = v_spam + v_shared_spam, v_ham = v_ham + v_shared_ham;
  END IF;

  SET out_slope = IF(v_spam > 0 AND v_ham > 0, $slope(v_spam, v_ham), NULL);
END;
