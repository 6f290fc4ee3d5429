CREATE PROCEDURE spamsql_begin_import(in_user $text, in_if_exists $text, in_categories INT)
  COMMENT 'Internal. Locks a user, and makes an empty one to load rows into. One row: uid, load_uid.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_load_uid $uid;
  DECLARE v_generation, v_categories, v_links INT UNSIGNED;
  DECLARE v_exists BOOLEAN;

  CALL spamsql_lock_user(in_user, v_uid, v_generation, v_categories);
  SELECT writes > 1, uid INTO v_exists, v_load_uid FROM documents WHERE uid = v_uid;

  IF v_exists AND in_if_exists = 'merge' THEN
    SET v_load_uid = $staging_uid;
    INSERT INTO documents (uid) VALUES (v_load_uid);
  ELSEIF v_exists THEN
    $refuse_if(in_if_exists <> 'replace', $conflict, 'this user exists already');
    SELECT COUNT(*) INTO v_links FROM spamsql_links WHERE shared_uid = v_uid;
    $refuse_if(v_links > 0 AND in_categories > 0, $conflict,
               'this user is a shared model, and cannot be replaced by one who sorts into categories');
    CALL spamsql_erase_user(v_uid);
    CALL spamsql_lock_user(in_user, v_uid, v_generation, v_categories);
  END IF;

  SELECT v_uid AS uid, v_load_uid AS load_uid;
END;
