CREATE PROCEDURE UseDefaultSharedModel(in_uid $text)
  COMMENT 'Undoes SetSharedModel: the user follows the default again. CALL UseDefaultSharedModel(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;

  CALL spamsql_find_user(in_uid, v_uid);
  $atomically(DELETE FROM spamsql_links WHERE uid = v_uid);
END;
