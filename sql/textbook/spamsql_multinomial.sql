CREATE PROCEDURE spamsql_multinomial(in_uid $uid, in_list $text, in_options $text)
  COMMENT 'Internal. Naive Bayes over a bag or a set of words: P(class) times P(word | class) for each word.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_smoothing DOUBLE;
  DECLARE v_skips_unknown, v_is_set BOOLEAN;

  CALL spamsql_read_smoothing(in_options, v_smoothing);
  $read_switch(in_options, 'skip_unknown', 'false', 'true', v_skips_unknown);
  $read_switch(in_options, 'counting', '"bag"', '"set"', v_is_set);

  $answer((
    SELECT class, name, documents, $log_prior(documents, total) + $log_product(log_likelihood, times) AS score
    FROM (SELECT counts.class, name, documents, total,
                 $log_likelihood(IF(v_is_set, presences, occurrences),
                                 IF(v_is_set, IFNULL(capped.total_presences, all_presences), all_occurrences),
                                 vocabulary, v_smoothing) AS log_likelihood,
                 -- With no vocabulary, words say nothing, as in CheckDocument.
                 CASE WHEN vocabulary = 0 OR (v_skips_unknown AND NOT is_known) THEN 0
                      WHEN v_is_set THEN repeats > 0
                      ELSE repeats END AS times
          FROM $word_counts(in_uid, in_list) AS counts
          -- A stored total of presences includes estimates in full, so it is summed again with their caps.
          LEFT JOIN (SELECT class, SUM(presences * words) AS total_presences
                     FROM $vocabulary_counts(in_uid, v_is_set AND d.has_estimates) AS tally
                     GROUP BY class) AS capped ON capped.class = counts.class) AS factors
    GROUP BY class, name, documents, total));
END;
