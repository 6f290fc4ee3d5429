CREATE PROCEDURE ShowFeatures(in_text $text, in_fields $text)
  COMMENT 'What the filter sees in a message. Rows: kind, text, spelling. CALL ShowFeatures(''Win a FREE phone!'', NULL)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words, v_derived, v_ending $text;

  CALL spamsql_features(in_text, in_fields, v_words, v_derived, v_ending);

  SELECT $feature_kind(word) AS kind, $feature_text(word) AS text, CONVERT(word USING utf8mb4) AS spelling
  FROM (SELECT word, MIN(place) AS place FROM $each_word(CONCAT(v_words, ',', v_derived)) AS each_word GROUP BY word) AS features
  ORDER BY place;
END;
