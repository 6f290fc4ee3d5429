CREATE PROCEDURE spamsql_erase_user(in_uid $uid)
  COMMENT 'Internal. Deletes every row of a locked user.'
  SQL SECURITY INVOKER
BEGIN
  -- A scan, which a small table invites, would wait for other users' rows.
  DELETE t FROM words AS t FORCE INDEX (PRIMARY) WHERE uid = in_uid;
  DELETE t FROM spamsql_learned AS t FORCE INDEX (PRIMARY) WHERE uid = in_uid;
  DELETE t FROM spamsql_categories AS t FORCE INDEX (PRIMARY) WHERE uid = in_uid;
  DELETE FROM spamsql_links WHERE uid = in_uid;
  DELETE FROM documents WHERE uid = in_uid;
END;
