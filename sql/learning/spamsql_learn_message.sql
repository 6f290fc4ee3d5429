CREATE PROCEDURE spamsql_learn_message(
  in_uid $uid, in_shared_uid $uid, in_generation INT UNSIGNED, in_categories INT,
  in_doc_id $text, in_text $text, in_fields $text, in_label $text, OUT out_outcome $text)
  COMMENT 'Internal. Checks and tokenises one message, and adds it to a locked user.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words, v_derived, v_ending $text;
  DECLARE v_is_spam BOOLEAN;
  DECLARE v_category INT;

  $check_doc_id(in_doc_id);
  CALL spamsql_read_label(in_uid, in_categories, in_label, v_is_spam, v_category);
  CALL spamsql_features(in_text, in_fields, v_words, v_derived, v_ending);
  CALL spamsql_learn(in_uid, in_shared_uid, in_generation, in_doc_id, v_is_spam, v_category,
                     v_words, v_derived, v_ending, out_outcome);
END;
