CREATE PROCEDURE spamsql_list_users(in_first_uid $uid, in_count INT)
  COMMENT 'Internal. A page of users, for a client that prunes them one by one. Rows: uid, user_id.'
  SQL SECURITY INVOKER
BEGIN
  SELECT uid, user_id FROM $users_from(in_first_uid, in_count) AS users ORDER BY uid;
END;
