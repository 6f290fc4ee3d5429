CREATE PROCEDURE CheckText(in_uid $text, in_text $text)
  COMMENT 'One row: verdict (spam, ham or unsure), probability, score. CALL CheckText(1, ''free phones here'')'
  SQL SECURITY INVOKER
BEGIN
  CALL CheckMessage(in_uid, in_text, NULL);
END;
