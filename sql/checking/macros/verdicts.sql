-- Flagging a real message is the costly mistake, so `spam` takes much more than `ham` does.
CREATE MACRO $spam_threshold(own) AS IFNULL(:own, 0.9e0);
CREATE MACRO $ham_threshold(own)  AS IFNULL(:own, 0.2e0);

-- NULL where the slope is: a filter that has not learned both classes has no opinion.
CREATE MACRO $probability(score, slope) AS (1 / (1 + EXP(LEAST(700, -:slope * :score))));

CREATE MACRO $verdict(probability, spam, ham) AS
  CASE WHEN :probability > $spam_threshold(:spam) THEN 'spam'
       WHEN :probability < $ham_threshold(:ham) THEN 'ham'
       ELSE 'unsure' END;
