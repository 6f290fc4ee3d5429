CREATE PROCEDURE ClassifyText(in_uid $text, in_text $text)
  COMMENT 'A user''s categories, most probable first. Rows: category, probability, score. CALL ClassifyText(1, ''Your invoice'')'
  SQL SECURITY INVOKER
BEGIN
  CALL ClassifyMessage(in_uid, in_text, NULL);
END;
