CREATE PROCEDURE spamsql_category_lead(
  in_uid $uid, in_features $text, in_category INT, OUT out_lead DOUBLE, OUT out_scale DOUBLE, OUT out_trust DOUBLE)
  COMMENT 'Internal. By how much a category''s score is ahead of the best other one.'
  SQL SECURITY INVOKER
BEGIN
  $find_category_scale(in_features, out_scale);

  SELECT IFNULL(MAX(IF(category = in_category, score, NULL)), 0)
           - IFNULL(MAX(IF(category <> in_category AND documents > 0, score, NULL)), 0),
         MAX(IF(category = in_category, trust, NULL))
  INTO out_lead, out_trust
  FROM $category_scores(in_uid, in_features, out_scale) AS scores;
END;
