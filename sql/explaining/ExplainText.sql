CREATE PROCEDURE ExplainText(in_uid $text, in_text $text)
  COMMENT 'The ten strongest pieces of evidence, and the rest in sum. CALL ExplainText(1, ''free phones here'')'
  SQL SECURITY INVOKER
BEGIN
  CALL ExplainMessage(in_uid, in_text, NULL, 10);
END;
