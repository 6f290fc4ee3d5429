CREATE PROCEDURE ClassifyMessage(in_uid $text, in_text $text, in_fields $text)
  COMMENT 'ClassifyText with named fields. CALL ClassifyMessage(1, ''See attached'', ''{"subject": "Your invoice"}'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;
  DECLARE v_categories INT;
  DECLARE v_spam_threshold, v_ham_threshold, v_probability, v_score, v_scale DOUBLE;
  DECLARE v_verdict, v_features $text;

  CALL spamsql_open_user(in_uid, v_uid, v_shared_uid, v_categories, v_spam_threshold, v_ham_threshold);

  IF v_categories > 0 THEN
    CALL spamsql_category_features(in_text, in_fields, v_features, v_scale);
    SELECT $short(name) AS category, probability, score
    FROM $ranked_categories(v_uid, v_features, v_scale) AS ranked
    ORDER BY probability DESC, ranked.category;
  ELSE
    -- A spam filter is the case of two.
    CALL spamsql_check(v_uid, v_shared_uid, v_spam_threshold, v_ham_threshold, in_text, in_fields,
                       v_verdict, v_probability, v_score, v_features);
    SELECT 'ham' AS category, 1 - v_probability AS probability, 0 - v_score AS score
    UNION ALL
    SELECT 'spam', v_probability, v_score
    ORDER BY probability DESC, category;
  END IF;
END;
