CREATE PROCEDURE UseDefaultSharedModel(in_uid $text)
  COMMENT 'Undoes SetSharedModel: the user follows the default again. CALL UseDefaultSharedModel(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;

  CALL spamsql_find_user(in_uid, v_uid);
  $atomically(BEGIN
    -- Made sure of first: deleting an absent row would lock a gap that other users share.
    INSERT INTO spamsql_links (uid) VALUES (v_uid) ON DUPLICATE KEY UPDATE shared_uid = NULL;
    DELETE FROM spamsql_links WHERE uid = v_uid;
  END);
END;
