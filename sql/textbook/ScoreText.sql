CREATE PROCEDURE ScoreText(in_uid $text, in_text $text, in_model $text, in_options $text)
  COMMENT 'ScoreWords for the plain words of raw text. CALL ScoreText(1, ''Quick money!'', ''fisher'', NULL)'
  SQL SECURITY INVOKER
BEGIN
  CALL ScoreMessage(in_uid, in_text, NULL, in_model, in_options);
END;
