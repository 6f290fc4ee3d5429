-- A batch is a JSON array of objects.
CREATE MACRO $check_batch(messages) AS
  $require(:messages, 'messages');
  $limit_bytes(:messages, 'messages', $max_text_bytes);
  $require_json(:messages, 'messages', 'ARRAY');
  $refuse_if(JSON_LENGTH(:messages) > $max_batch, $past_limit,
             CONCAT('messages has ', JSON_LENGTH(:messages), ' items; the limit is ', $max_batch));

-- Its items, in order: place, doc_id, text, fields, label, and what is wrong with the item's shape.
-- A misspelt key must not pass: a document would silently lose its id.
CREATE MACRO $batch(messages) AS
  SELECT place, doc_id, text, fields, label,
         CASE WHEN JSON_TYPE(item) <> 'OBJECT' OR item IS NULL
                OR JSON_LENGTH(JSON_REMOVE(item, '$.doc_id', '$.text', '$.fields', '$.label')) > 0
                THEN 'an item must be an object with no keys but text, fields, label and doc_id'
              WHEN JSON_TYPE(raw_id) IN ('ARRAY', 'OBJECT', 'BOOLEAN', 'DOUBLE')
                THEN 'doc_id must be a string, an integer or null'
         END
  FROM JSON_TABLE(:messages, '$[*]' COLUMNS (
         place  FOR ORDINALITY,
         item   JSON  PATH '$',
         raw_id JSON  PATH '$.doc_id',
         doc_id $text PATH '$.doc_id',
         text   $text PATH '$.text',
         fields JSON  PATH '$.fields',
         label  $text PATH '$.label')) AS batch
  ORDER BY place;

-- Runs `work` for each item of a batch, with the item in v_doc_id, v_text, v_fields and v_label.
-- A refusal names the item, counting from 1.
CREATE MACRO $for_each_message(messages, work) AS
  BEGIN
    DECLARE v_place, v_number INT DEFAULT 0;
    DECLARE v_size INT DEFAULT JSON_LENGTH(:messages);
    DECLARE v_doc_id, v_text, v_fields, v_label, v_reason $text;
    DECLARE batch_items CURSOR FOR $batch(:messages);
    DECLARE EXIT HANDLER FOR SQLSTATE '45000'
    BEGIN
      GET DIAGNOSTICS CONDITION 1 v_number = MYSQL_ERRNO, v_reason = MESSAGE_TEXT;
      CALL spamsql_refuse(v_number, CONCAT('item ', v_place, ': ', v_reason));
    END;

    OPEN batch_items;
    WHILE v_place < v_size DO
      FETCH batch_items INTO v_place, v_doc_id, v_text, v_fields, v_label, v_reason;
      $refuse_if(v_reason IS NOT NULL, $bad_argument, v_reason);
      :work;
    END WHILE;
    CLOSE batch_items;
  END;
