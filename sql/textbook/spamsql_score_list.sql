CREATE PROCEDURE spamsql_score_list(in_uid $text, in_list $text, in_model $text, in_options $text)
  COMMENT 'Internal. Answers with a textbook model''s scores for a list of plain words.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_words, v_categories BIGINT;

  CALL spamsql_check_model(in_model, in_options);
  CALL spamsql_find_user(in_uid, v_uid);

  -- Each word is looked up in each category.
  SELECT COUNT(*) INTO v_words FROM $distinct_words(in_list) AS given;
  SELECT MAX(categories) INTO v_categories FROM documents WHERE uid = v_uid;
  $refuse_if(v_words * v_categories > 1000000, $past_limit,
             CONCAT(v_words, ' distinct words times ', v_categories, ' categories is past the limit of 1000000'));

  -- Each model reads in one statement, so that its totals and counts come from one moment.
  CASE in_model
    WHEN 'multinomial' THEN CALL spamsql_multinomial(v_uid, in_list, in_options);
    WHEN 'bernoulli'   THEN CALL spamsql_bernoulli(v_uid, in_list, in_options);
    WHEN 'weighted'    THEN CALL spamsql_weighted(v_uid, in_list);
    WHEN 'fisher'      THEN CALL spamsql_fisher(v_uid, in_list, v_words);
  END CASE;
END;
