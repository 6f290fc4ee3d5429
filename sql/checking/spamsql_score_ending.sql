CREATE PROCEDURE spamsql_score_ending(
  in_uid $uid, in_shared_uid $uid, in_ending $text, OUT out_score DOUBLE, OUT out_scale DOUBLE)
  COMMENT 'Internal. The score of a long message''s ending alone, so that padding cannot hide it. NULL unless it leans spam.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_unused DOUBLE;

  IF in_ending IS NOT NULL THEN
    CALL spamsql_score(in_uid, in_shared_uid, in_ending, out_score, v_unused, out_scale, v_unused);
    SET out_score = IF(out_score > 0, out_score - $ending_handicap, NULL);
  END IF;
END;
