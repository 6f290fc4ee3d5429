CREATE PROCEDURE spamsql_find_user(in_user $text, OUT out_uid $uid)
  COMMENT 'Internal. The uid to read for a user id. The user need not exist.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_name, v_stored_name VARBINARY(255);

  CALL spamsql_identify(in_user, out_uid, v_name);
  IF v_name IS NOT NULL THEN
    SELECT MAX(name) INTO v_stored_name FROM documents WHERE uid = out_uid;
    $refuse_other_name(v_stored_name, v_name);
  END IF;
END;
