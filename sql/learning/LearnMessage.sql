CREATE PROCEDURE LearnMessage(in_uid $text, in_doc_id $text, in_text $text, in_fields $text, in_label $text)
  COMMENT 'LearnText with named fields. One row: outcome. CALL LearnMessage(1, NULL, ''Nice!'', ''{"author": "deals4u"}'', ''spam'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_outcome $text;

  CALL spamsql_learn_one(in_uid, in_doc_id, in_text, in_fields, in_label, v_outcome);
  SELECT v_outcome AS outcome;
END;
