CREATE PROCEDURE spamsql_read_label(
  in_uid $uid, in_categories INT, in_label $text, OUT out_is_spam BOOLEAN, OUT out_category INT)
  COMMENT 'Internal. Reads a label in any letter case. An unknown one never starts a category.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_label $text DEFAULT LOWER(TRIM(in_label));

  $require(in_label, 'label');

  IF in_categories = 0 THEN
    $refuse_if(v_label NOT IN ('spam', 'ham'), $unknown_label,
               CONCAT('label must be spam or ham, not ''', LEFT(in_label, 30), '''; other categories must be added first (AddCategories)'));
    SET out_is_spam = v_label = 'spam', out_category = 0;
  ELSE
    SET out_is_spam = FALSE;
    CALL spamsql_find_category(in_uid, in_categories, in_label, out_category);
    $refuse_if(out_category IS NULL, $unknown_label,
               CONCAT('label ''', LEFT(in_label, 30), ''' is none of this user''s categories; add it first (AddCategories)'));
  END IF;
END;
