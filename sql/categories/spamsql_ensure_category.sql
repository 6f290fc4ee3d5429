CREATE PROCEDURE spamsql_ensure_category(in_uid $uid, in_name $text, OUT out_category INT)
  COMMENT 'Internal. The number of a locked user''s category, which is added if it is new.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_categories INT;
  DECLARE v_is_shared BOOLEAN;

  SELECT categories INTO v_categories FROM documents WHERE uid = in_uid;
  CALL spamsql_find_category(in_uid, v_categories, in_name, out_category);

  IF out_category IS NULL THEN
    SELECT COUNT(*) > 0 INTO v_is_shared FROM spamsql_links WHERE shared_uid = in_uid;
    $refuse_if(v_is_shared, $conflict, 'this user is a shared model, which must stay a spam filter');
    $refuse_if(v_categories >= $max_categories, $past_limit,
               CONCAT('a user can have ', $max_categories, ' categories at most'));
    SET out_category = v_categories + 1;
    INSERT INTO spamsql_categories (uid, category, name) VALUES (in_uid, out_category, in_name);
    UPDATE documents SET categories = out_category WHERE uid = in_uid;
  END IF;
END;
