CREATE PROCEDURE CheckDocument(in_uid $text, in_words $text)
  COMMENT 'One row: the naive Bayes log scores spam and ham. CALL CheckDocument(1, ''cheap,milk'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_words $text;
  DECLARE v_spam, v_ham DOUBLE;
  DECLARE v_categories INT;

  CALL spamsql_find_user(in_uid, v_uid);
  CALL spamsql_split(LOWER(in_words), v_words);

  -- One statement, so that the totals and the counts come from one moment.
  SELECT $log_prior(MAX(d.spam), MAX(d.total))
           + IFNULL(SUM(IF(item = '', 0, $log_likelihood(w.spam, d.spam_occurrences, d.vocabulary, 1e0))), 0),
         $log_prior(MAX(d.total - d.spam), MAX(d.total))
           + IFNULL(SUM(IF(item = '', 0, $log_likelihood(w.ham, d.ham_occurrences, d.vocabulary, 1e0))), 0),
         MAX(d.categories)
  INTO v_spam, v_ham, v_categories
  FROM documents AS d
  CROSS JOIN $items(v_words) AS items
  LEFT JOIN words AS w ON w.uid = v_uid AND w.word = $spelling(item) AND w.category = 0
  WHERE d.uid = v_uid;

  $refuse_sorter(v_categories);
  SELECT v_spam AS spam, v_ham AS ham;
END;
