CREATE PROCEDURE spamsql_lock_user(
  in_user $text, OUT out_uid $uid, OUT out_generation INT UNSIGNED, OUT out_categories INT)
  COMMENT 'Internal. Creates the user if need be, and locks them until the transaction ends.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_name, v_stored_name VARBINARY(255);

  CALL spamsql_identify(in_user, out_uid, v_name);

  -- Every write starts here, so one user's writers take turns and cannot deadlock over words.
  -- Unlike a locking read, an upsert locks no gap when the row is absent.
  INSERT INTO documents (uid, name) VALUES (out_uid, v_name)
  ON DUPLICATE KEY UPDATE writes = writes + 1;

  -- The row is now this transaction's own, so even an old snapshot shows its latest values.
  SELECT name, generation, categories INTO v_stored_name, out_generation, out_categories
  FROM documents WHERE uid = out_uid;
  $refuse_other_name(v_stored_name, v_name);
END;
