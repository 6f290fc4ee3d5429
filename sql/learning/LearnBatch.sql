CREATE PROCEDURE LearnBatch(in_uid $text, in_messages $text)
  COMMENT 'Learns messages in order, all or none. One row: learned, replaced, unchanged. CALL LearnBatch(1, ''[{"text": "hi", "label": "ham"}]'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_place, v_size, v_learned, v_replaced INT DEFAULT 0;
  DECLARE v_doc_id, v_text, v_fields, v_label, v_outcome $text;

  $check_batch(in_messages);
  SET v_size = JSON_LENGTH(in_messages);

  $atomically(BEGIN
    DECLARE messages CURSOR FOR
      SELECT place, doc_id, text, fields, label FROM $batch(in_messages) AS batch ORDER BY place;

    SET v_place = 0, v_learned = 0, v_replaced = 0;
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    $find_shared_model(v_uid, v_shared_uid);

    -- One by one, because each step depends on what the messages before it taught.
    OPEN messages;
    WHILE v_place < v_size DO
      FETCH messages INTO v_place, v_doc_id, v_text, v_fields, v_label;
      $naming_the_item(v_place,
        CALL spamsql_learn_message(v_uid, v_shared_uid, v_generation, v_categories,
                                   v_doc_id, v_text, v_fields, v_label, v_outcome));
      SET v_learned = v_learned + (v_outcome = 'learned'),
          v_replaced = v_replaced + (v_outcome = 'replaced');
    END WHILE;
    CLOSE messages;
  END);

  SELECT v_learned AS learned, v_replaced AS replaced, v_size - v_learned - v_replaced AS unchanged;
END;
