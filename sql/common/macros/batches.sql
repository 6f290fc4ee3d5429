-- A batch is a JSON array of objects.
CREATE MACRO $check_batch(messages) AS
  $require(:messages, 'messages');
  $limit_bytes(:messages, 'messages', $max_text_bytes);
  $require_json(:messages, 'messages', 'ARRAY');
  $refuse_if(JSON_LENGTH(:messages) > $max_batch, $past_limit,
             CONCAT('messages has ', JSON_LENGTH(:messages), ' items; the limit is ', $max_batch));

-- Its items, in order: a table (place, doc_id, text, fields, label).
CREATE MACRO $batch(messages) AS
  JSON_TABLE(:messages, '$[*]' COLUMNS (
    place  FOR ORDINALITY,
    doc_id $text PATH '$.doc_id' ERROR ON ERROR,
    text   $text PATH '$.text',
    fields JSON  PATH '$.fields',
    label  $text PATH '$.label'));

-- Makes a refusal name the item that `place` has reached, counting from 1.
CREATE MACRO $naming_the_item(place, work) AS
  BEGIN
    DECLARE v_number INT;
    DECLARE v_reason $text;
    DECLARE EXIT HANDLER FOR SQLSTATE '45000'
    BEGIN
      GET DIAGNOSTICS CONDITION 1 v_number = MYSQL_ERRNO, v_reason = MESSAGE_TEXT;
      CALL spamsql_refuse(v_number, CONCAT('item ', :place, ': ', v_reason));
    END;
    :work;
  END;
