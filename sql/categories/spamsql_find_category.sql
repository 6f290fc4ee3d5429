CREATE PROCEDURE spamsql_find_category(in_uid $uid, in_categories INT, in_name $text, OUT out_category INT)
  COMMENT 'Internal. The number of a locked user''s category, named in any letter case, or NULL.'
  SQL SECURITY INVOKER
BEGIN
  -- The lock sees past an old snapshot. Each row is read by its whole key, because a range
  -- would also lock the gaps that other users share.
  SELECT MAX(IF(LOWER(c.name) = LOWER(TRIM(in_name)), c.category, NULL)) INTO out_category
  FROM (SELECT place FROM $items(CONCAT('0', REPEAT(',0', in_categories))) AS items
        ORDER BY place LIMIT in_categories) AS numbers
  STRAIGHT_JOIN spamsql_categories AS c FORCE INDEX (PRIMARY) ON c.uid = in_uid AND c.category = numbers.place
  FOR UPDATE;
END;
