CREATE PROCEDURE ScoreWords(in_uid $text, in_words $text, in_model $text, in_options $text)
  COMMENT 'Scores comma-separated words by a textbook model, best first. Rows: category, probability, score, value. CALL ScoreWords(1, ''cheap,milk'', ''bernoulli'', ''{"smoothing": 0.5}'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words $text;

  CALL spamsql_split(LOWER(in_words), v_words);
  CALL spamsql_score_list(in_uid, v_words, in_model, in_options);
END;
