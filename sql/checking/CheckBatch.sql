CREATE PROCEDURE CheckBatch(in_uid $text, in_messages $text)
  COMMENT 'CheckMessage for many: a row each, in order. CALL CheckBatch(1, ''[{"text": "one"}, {"text": "two"}]'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_categories INT;
  DECLARE v_spam_threshold, v_ham_threshold, v_probability, v_score DOUBLE;
  DECLARE v_verdict, v_features, v_results $text;

  $check_batch(in_messages);
  CALL spamsql_open_user(in_uid, v_uid, v_shared_uid, v_categories, v_spam_threshold, v_ham_threshold);
  $refuse_sorter(v_categories);

  -- The results gather in a string, because a read-only transaction allows no temporary table.
  -- Numbers are quoted, because MySQL reads a JSON number only to within its last digit.
  $for_each_message(in_messages, BEGIN
    CALL spamsql_check(v_uid, v_shared_uid, v_spam_threshold, v_ham_threshold, v_text, v_fields,
                       v_verdict, v_probability, v_score, v_features);
    SET v_results = CONCAT_WS(',', v_results,
                              CONCAT('["', v_verdict, '","', v_probability, '","', v_score, '"]'));
  END);

  SELECT $short(verdict) AS verdict, probability, score
  FROM JSON_TABLE(CONCAT('[', IFNULL(v_results, ''), ']'), '$[*]' COLUMNS (
         place       FOR ORDINALITY,
         verdict     VARCHAR(6) PATH '$[0]',
         probability DOUBLE     PATH '$[1]',
         score       DOUBLE     PATH '$[2]')) AS results
  ORDER BY place;
END;
