CREATE PROCEDURE LearnText(in_uid $text, in_doc_id $text, in_text $text, in_label $text)
  COMMENT 'Learns raw text; doc_id may be NULL. CALL LearnText(1, ''comment-42'', ''Win a FREE phone!'', ''spam'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_outcome $text;

  CALL spamsql_learn_one(in_uid, in_doc_id, in_text, NULL, in_label, v_outcome);
END;
