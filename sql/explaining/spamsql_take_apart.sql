CREATE PROCEDURE spamsql_take_apart(
  in_uid $uid, in_shared_uid $uid, in_features $text, in_score DOUBLE,
  OUT out_scale DOUBLE, OUT out_shared_scale DOUBLE, OUT out_baseline DOUBLE)
  COMMENT 'Internal. The scale of each model''s evidence in a spam score, and the part of it that no feature gave.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_evidence, v_shared_evidence, v_unused DOUBLE;

  CALL spamsql_weigh(in_uid, in_features, v_evidence, v_unused, out_scale, v_unused, v_unused, v_unused);
  CALL spamsql_weigh(in_shared_uid, in_features, v_shared_evidence, v_unused, out_shared_scale, v_unused, v_unused, v_unused);

  SET out_baseline = in_score - v_evidence - v_shared_evidence;
END;
