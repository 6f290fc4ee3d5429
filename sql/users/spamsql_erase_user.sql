CREATE PROCEDURE spamsql_erase_user(in_uid $uid)
  COMMENT 'Internal. Deletes every row of a locked user.'
  SQL SECURITY INVOKER
BEGIN
  DELETE FROM words WHERE uid = in_uid;
  DELETE FROM spamsql_learned WHERE uid = in_uid;
  DELETE FROM spamsql_categories WHERE uid = in_uid;
  DELETE FROM spamsql_links WHERE uid = in_uid;
  DELETE FROM documents WHERE uid = in_uid;
END;
