CREATE PROCEDURE spamsql_learn_one(
  in_user $text, in_doc_id $text, in_text $text, in_fields $text, in_label $text, OUT out_outcome $text)
  COMMENT 'Internal. Learns one message, whole or not at all.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;

  $atomically(BEGIN
    CALL spamsql_lock_user(in_user, v_uid, v_generation, v_categories);
    $find_shared_model(v_uid, v_shared_uid);
    CALL spamsql_learn_message(v_uid, v_shared_uid, v_generation, v_categories,
                               in_doc_id, in_text, in_fields, in_label, out_outcome);
  END);
END;
