CREATE PROCEDURE DeleteUser(in_uid $text)
  COMMENT 'Erases all that is stored for a user. One row: deleted. CALL DeleteUser(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories, v_links INT UNSIGNED;
  DECLARE v_existed, v_is_emptied BOOLEAN DEFAULT FALSE;
  DECLARE v_unused BIGINT DEFAULT 0;

  erasing: LOOP
    BEGIN
      -- Group Replication refuses to commit a large user's rows at once. Then they go in batches.
      DECLARE EXIT HANDLER FOR 3100
      BEGIN
        IF v_is_emptied THEN RESIGNAL; END IF;
        CALL spamsql_prune(in_uid, 0, 0, v_unused, v_unused, v_unused);
        SET v_is_emptied = TRUE;
      END;

      $atomically(BEGIN
        CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
        SELECT writes > 1 INTO v_existed FROM documents WHERE uid = v_uid;

        IF v_existed THEN
          -- A link left behind would hand its users to whoever takes this id next.
          SELECT COUNT(*) INTO v_links FROM spamsql_links WHERE shared_uid = v_uid LOCK IN SHARE MODE;
          $refuse_if(v_links > 0, $conflict,
                     'this user is a shared model; first unlink those who build on it, and unset it if it is the default');
          CALL spamsql_erase_user(v_uid);
        ELSE
          DELETE FROM documents WHERE uid = v_uid;
        END IF;
      END);
      LEAVE erasing;
    END;
  END LOOP;

  SELECT v_existed AS deleted;
END;
