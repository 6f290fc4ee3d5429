CREATE PROCEDURE spamsql_category_step(in_uid $uid, in_features $text, in_category INT, OUT out_step DOUBLE)
  COMMENT 'Internal. What a new document adds to the weight of each of its features, in its own category.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_lead, v_scale, v_trust DOUBLE;

  -- Small, because no other category is pushed down: the counts do most of the work.
  CALL spamsql_category_lead(in_uid, in_features, in_category, v_lead, v_scale, v_trust);
  SET out_step = GREATEST(0, 1 - v_lead) * v_scale / 12;
END;
