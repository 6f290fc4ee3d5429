-- Over a group of rows, ln of the product of their factors, each taken `times` times.
-- NULL stands for ln 0, in a factor and in the result.
CREATE MACRO $log_product(log_factor, times) AS
  IF(SUM(IF(:log_factor IS NULL, :times, 0)) > 0, NULL, IFNULL(SUM(:times * :log_factor), 0));

-- Answers the caller from a table (class, name, documents, score): best first, ties by class.
-- A class with no documents has no score. If no class has one, those with documents share the
-- probability: their stand-in for ln 0 loses to any score, yet beats NULL.
CREATE MACRO $answer(scores) AS
  SELECT $short(name) AS category, probability, score, IFNULL(EXP(score), 0) AS value
  FROM $with_probabilities((SELECT class AS category, name, IF(documents > 0, score, NULL) AS score,
                                   IF(documents > 0, IFNULL(score, -1e300), NULL) AS log_odds
                            FROM :scores AS scores)) AS ranked
  ORDER BY ranked.score DESC, probability DESC, ranked.category;
