CREATE PROCEDURE spamsql_weighted(in_uid $uid, in_list $text)
  COMMENT 'Internal. Naive Bayes over weighted frequencies: P(class) times that of each distinct word.'
  SQL SECURITY INVOKER
BEGIN
  $answer((
    SELECT class, name, documents, $log_prior(documents, total) + $log_weighted_product(frequency) AS score
    FROM $word_frequencies(in_uid, in_list) AS word_frequencies
    GROUP BY class, name, documents, total));
END;
