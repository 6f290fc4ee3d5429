CREATE PROCEDURE ListCategories(in_uid $text)
  COMMENT 'A user''s categories, in the order they were added. Rows: category, documents. CALL ListCategories(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;

  CALL spamsql_find_user(in_uid, v_uid);
  SELECT c.name AS category, c.documents FROM spamsql_categories AS c WHERE c.uid = v_uid ORDER BY c.category;
END;
