-- ln P(class). NULL for a class that was never learned, which makes its whole score NULL.
CREATE MACRO $log_prior(documents, total) AS LN(NULLIF(:documents, 0) * 1e0 / :total);

-- ln P(word | class), smoothed as if each word of the vocabulary had occurred `smoothing` more
-- times. NULL where the probability is 0, or the vocabulary is empty.
CREATE MACRO $log_likelihood(count, class_total, vocabulary, smoothing) AS
  LN(NULLIF(IFNULL(:count, 0) + :smoothing, 0) / NULLIF(:smoothing * :vocabulary + :class_total, 0));
