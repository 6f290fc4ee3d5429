CREATE PROCEDURE spamsql_bernoulli(in_uid $uid, in_list $text, in_options $text)
  COMMENT 'Internal. Naive Bayes in which each word of the vocabulary counts, as present or as absent.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_smoothing DOUBLE;
  DECLARE v_learns_priors BOOLEAN;

  CALL spamsql_read_smoothing(in_options, v_smoothing);
  $read_switch(in_options, 'priors', '"equal"', '"learned"', v_learns_priors);

  -- A word has two outcomes, and `agreeing` documents of the class had the same one as this document.
  -- Words are tallied by that number, so that one which a class has never seen needs no lookup.
  $answer((
    SELECT class, name, documents, $log_prior(share, shares) + log_likelihood AS score
    FROM (SELECT class, name, documents, log_likelihood, share, SUM(share) OVER () AS shares
          FROM (SELECT class, name, documents, IF(v_learns_priors, documents, documents > 0) AS share,
                       $log_product($log_likelihood(agreeing, documents, 2, v_smoothing), words) AS log_likelihood
                FROM (-- At first, every word is absent here and from all the class's documents.
                      SELECT class, name, documents, documents AS agreeing, vocabulary AS words
                      FROM $classes(in_uid) AS classes
                      UNION ALL
                      -- Those that the class has seen move to their true number,
                      SELECT class, name, documents, IF(move > 0, documents - presences, documents), move * words
                      FROM $vocabulary_counts(in_uid, TRUE) AS seen CROSS JOIN $out_and_in
                      UNION ALL
                      -- and those that are here move from absent to present.
                      SELECT class, name, documents, IF(move > 0, presences, documents - presences), move
                      FROM $word_counts(in_uid, in_list) AS here CROSS JOIN $out_and_in
                      WHERE is_known) AS tally
                GROUP BY class, name, documents) AS likelihoods) AS with_shares));
END;
