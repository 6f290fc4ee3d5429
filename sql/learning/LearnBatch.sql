CREATE PROCEDURE LearnBatch(in_uid $text, in_messages $text)
  COMMENT 'Learns messages in order, all or none. One row: learned, replaced, unchanged. CALL LearnBatch(1, ''[{"text": "hi", "label": "ham"}]'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_learned, v_replaced, v_unchanged INT;
  DECLARE v_outcome $text;

  $check_batch(in_messages);

  $atomically(BEGIN
    SET v_learned = 0, v_replaced = 0, v_unchanged = 0;
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    $find_shared_model(v_uid, v_shared_uid);

    -- One by one, because each step depends on what the messages before it taught.
    $for_each_message(in_messages, BEGIN
      CALL spamsql_learn_message(v_uid, v_shared_uid, v_generation, v_categories,
                                 v_doc_id, v_text, v_fields, v_label, v_outcome);
      SET v_learned   = v_learned   + (v_outcome = 'learned'),
          v_replaced  = v_replaced  + (v_outcome = 'replaced'),
          v_unchanged = v_unchanged + (v_outcome = 'unchanged');
    END);
  END);

  SELECT v_learned AS learned, v_replaced AS replaced, v_unchanged AS unchanged;
END;
