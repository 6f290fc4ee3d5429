CREATE PROCEDURE spamsql_category_features(in_text $text, in_fields $text, OUT out_features $text, OUT out_scale DOUBLE)
  COMMENT 'Internal. A message''s features as one list, and the scale of its category scores.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words, v_derived, v_ending $text;

  CALL spamsql_features(in_text, in_fields, v_words, v_derived, v_ending);
  SET out_features = CONCAT(v_words, ',', v_derived);
  $find_category_scale(out_features, out_scale);
END;
