CREATE PROCEDURE AddDocument(in_uid $text, in_words $text, in_is_spam DOUBLE)
  COMMENT 'Learns comma-separated words. CALL AddDocument(1, ''cheap,pills'', TRUE)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_words, v_outcome $text;

  $require(in_is_spam, 'is_spam');
  $refuse_if(in_is_spam NOT IN (0, 1), $bad_argument, CONCAT('is_spam must be 0 or 1, not ', in_is_spam));
  CALL spamsql_split(LOWER(in_words), v_words);

  $atomically(BEGIN
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    $refuse_sorter(v_categories);
    $find_shared_model(v_uid, v_shared_uid);
    CALL spamsql_learn(v_uid, v_shared_uid, v_generation, NULL, in_is_spam, 0, v_words, '""', NULL, v_outcome);
  END);
END;
