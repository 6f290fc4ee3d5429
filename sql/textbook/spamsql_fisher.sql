CREATE PROCEDURE spamsql_fisher(in_uid $uid, in_list $text, in_words BIGINT)
  COMMENT 'Internal. Fisher''s method: how well the distinct words, in_words of them, fit each class.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_log_factorial DOUBLE;
  DECLARE v_steps INT DEFAULT $poisson_steps(in_words);

  SELECT SUM(LN(place)) INTO v_log_factorial FROM $numbers(in_words) AS numbers;

  -- `surprise` is half the chi-square statistic. Without words nothing speaks against any class.
  -- Several tails can round to 1, so the classes are numbered afresh, to put such ties in order.
  $answer((
    SELECT ROW_NUMBER() OVER (ORDER BY surprise, series.class) AS class, name, documents,
           IF(in_words = 0, 0, $log_tail(surprise, in_words, log_term, others)) AS score
    FROM (SELECT class, name, documents, surprise,
                 in_words * LN(NULLIF(surprise, 0)) - surprise - v_log_factorial AS log_term,
                 SUM(IF(ratio IS NULL, 0, EXP(log_relative_term))) AS others
          FROM (SELECT class, name, documents, surprise, ratio,
                       SUM(LN(ratio)) OVER (PARTITION BY class ORDER BY place ROWS UNBOUNDED PRECEDING)
                         AS log_relative_term
                FROM (SELECT surprises.*, place, $poisson_ratio(surprise, in_words, place) AS ratio
                      FROM (SELECT class, name, documents,
                                   -$log_weighted_product(IF(frequency > 0, frequency / frequencies, 0)) AS surprise
                            FROM $word_frequencies(in_uid, in_list) AS word_frequencies
                            GROUP BY class, name, documents) AS surprises
                      CROSS JOIN $numbers(v_steps) AS steps) AS ratios) AS terms
          GROUP BY class, name, documents, surprise) AS series));
END;
