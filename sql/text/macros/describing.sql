-- A feature in readable words. Its spelling is a plain word, or a capital, a colon and a value.
CREATE MACRO $feature_kind(word) AS
  CASE CHAR(ASCII(:word) USING utf8mb4) COLLATE utf8mb4_bin
    WHEN 'P' THEN 'pair'  WHEN 'S' THEN 'stem'  WHEN 'F' THEN 'field'  WHEN 'B' THEN 'bias'
    WHEN 'A' THEN 'first' WHEN 'Z' THEN 'last'  WHEN 'L' THEN 'length' WHEN 'M' THEN 'length'
    WHEN 'D' THEN 'digits'
    ELSE 'word'
  END;

CREATE MACRO $feature_text(word) AS
  CASE CHAR(ASCII(:word) USING utf8mb4) COLLATE utf8mb4_bin
    WHEN 'B' THEN 'any message'
    WHEN 'L' THEN $range($feature_value(:word), 1, ' characters')
    WHEN 'M' THEN $range($feature_value(:word), 2, ' characters')
    WHEN 'D' THEN IF($feature_value(:word) = '0', 'no digits', $range($feature_value(:word), 1, ' digits'))
    WHEN 'S' THEN CONCAT($feature_value(:word), '…')
    ELSE IF($is_plain(:word), CONVERT(:word USING utf8mb4) COLLATE utf8mb4_bin, $feature_value(:word))
  END;

CREATE MACRO $feature_value(word) AS CONVERT(SUBSTRING(:word, 3) USING utf8mb4) COLLATE utf8mb4_bin;

CREATE MACRO $range(bucket, steps, unit) AS
  CONCAT(CEIL(POW(2, :bucket / :steps)) - 1, ' to ', CEIL(POW(2, (:bucket + 1) / :steps)) - 2, :unit);
