CREATE PROCEDURE spamsql_find_category(in_uid $uid, in_categories INT, in_name $text, OUT out_category INT)
  COMMENT 'Internal. The number of a locked user''s category, named in any letter case, or NULL.'
  SQL SECURITY INVOKER
BEGIN
  -- The lock sees past an old snapshot. The limit ends it at this user's last row, short of the
  -- gap that other users share.
  SELECT MAX(category) INTO out_category
  FROM (SELECT category, name FROM spamsql_categories WHERE uid = in_uid
        ORDER BY category LIMIT in_categories FOR UPDATE) AS known
  WHERE LOWER(name) = LOWER(TRIM(in_name));
END;
