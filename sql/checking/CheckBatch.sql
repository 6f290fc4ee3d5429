CREATE PROCEDURE CheckBatch(in_uid $text, in_messages $text)
  COMMENT 'CheckMessage for many: a row each, in order. CALL CheckBatch(1, ''[{"text": "one"}, {"text": "two"}]'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_categories, v_place, v_size INT DEFAULT 0;
  DECLARE v_spam_threshold, v_ham_threshold, v_probability, v_score DOUBLE;
  DECLARE v_text, v_fields, v_verdict, v_features, v_results $text;
  DECLARE messages CURSOR FOR SELECT place, text, fields FROM $batch(in_messages) AS batch ORDER BY place;

  $check_batch(in_messages);
  SET v_size = JSON_LENGTH(in_messages);
  CALL spamsql_open_user(in_uid, v_uid, v_shared_uid, v_categories, v_spam_threshold, v_ham_threshold);
  $refuse_sorter(v_categories);

  -- The results gather in a string, because a read-only transaction allows no temporary table.
  OPEN messages;
  WHILE v_place < v_size DO
    FETCH messages INTO v_place, v_text, v_fields;
    $naming_the_item(v_place,
      CALL spamsql_check(v_uid, v_shared_uid, v_spam_threshold, v_ham_threshold, v_text, v_fields,
                         v_verdict, v_probability, v_score, v_features));
    -- Quoted, because MySQL reads a JSON number only to within its last digit.
    SET v_results = CONCAT_WS(',', v_results, CONCAT('["', v_verdict, '","', v_probability, '","', v_score, '"]'));
  END WHILE;
  CLOSE messages;

  SELECT $short(verdict) AS verdict, probability, score
  FROM JSON_TABLE(CONCAT('[', IFNULL(v_results, ''), ']'), '$[*]' COLUMNS (
         place       FOR ORDINALITY,
         verdict     VARCHAR(6) PATH '$[0]',
         probability DOUBLE     PATH '$[1]',
         score       DOUBLE     PATH '$[2]')) AS results
  ORDER BY place;
END;
