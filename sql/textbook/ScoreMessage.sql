CREATE PROCEDURE ScoreMessage(in_uid $text, in_text $text, in_fields $text, in_model $text, in_options $text)
  COMMENT 'ScoreText with named fields. CALL ScoreMessage(1, ''Nice!'', ''{"url": "deals.example"}'', ''fisher'', NULL)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words, v_derived, v_ending $text;

  CALL spamsql_features(in_text, in_fields, v_words, v_derived, v_ending);
  CALL spamsql_score_list(in_uid, v_words, in_model, in_options);
END;
