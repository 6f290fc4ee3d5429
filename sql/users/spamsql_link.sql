CREATE PROCEDURE spamsql_link(in_uid $uid, in_shared_user $text)
  COMMENT 'Internal. Stores a link to a shared model, or to none if that is NULL.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_shared_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_is_new BOOLEAN;

  IF in_shared_user IS NOT NULL THEN
    -- Locked, so that it cannot be deleted before the link is committed.
    CALL spamsql_lock_user(in_shared_user, v_shared_uid, v_generation, v_categories);
    SELECT writes = 1 INTO v_is_new FROM documents WHERE uid = v_shared_uid;
    $refuse_if(v_is_new, $unknown_user,
               CONCAT('shared_uid is unknown, so train it first: ', in_shared_user));
    $refuse_if(v_categories > 0, $conflict, 'shared_uid sorts into categories; only a spam filter can be shared');
    $refuse_if(v_shared_uid = in_uid, $bad_argument, 'shared_uid must not be the user itself');
  END IF;

  INSERT INTO spamsql_links (uid, shared_uid) VALUES (in_uid, v_shared_uid)
  ON DUPLICATE KEY UPDATE shared_uid = v_shared_uid;
END;
