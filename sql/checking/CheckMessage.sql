CREATE PROCEDURE CheckMessage(in_uid $text, in_text $text, in_fields $text)
  COMMENT 'CheckText with named fields. CALL CheckMessage(1, ''Nice!'', ''{"author": "deals4u"}'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_categories INT;
  DECLARE v_spam_threshold, v_ham_threshold, v_probability, v_score DOUBLE;
  DECLARE v_verdict, v_features $text;

  CALL spamsql_open_user(in_uid, v_uid, v_shared_uid, v_categories, v_spam_threshold, v_ham_threshold);
  $refuse_sorter(v_categories);
  CALL spamsql_check(v_uid, v_shared_uid, v_spam_threshold, v_ham_threshold, in_text, in_fields,
                     v_verdict, v_probability, v_score, v_features);

  SELECT $short(v_verdict) AS verdict, v_probability AS probability, v_score AS score;
END;
