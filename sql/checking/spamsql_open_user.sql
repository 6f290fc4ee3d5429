CREATE PROCEDURE spamsql_open_user(
  in_user $text, OUT out_uid $uid, OUT out_shared_uid $uid, OUT out_categories INT,
  OUT out_spam_threshold DOUBLE, OUT out_ham_threshold DOUBLE)
  COMMENT 'Internal. What a check needs to know of a user, who need not exist.'
  SQL SECURITY INVOKER
BEGIN
  CALL spamsql_find_user(in_user, out_uid);

  SELECT $shared_uid(out_uid), IFNULL(d.categories, 0), d.spam_threshold, d.ham_threshold
  INTO out_shared_uid, out_categories, out_spam_threshold, out_ham_threshold
  FROM $links(out_uid) LEFT JOIN documents AS d ON d.uid = out_uid;
END;
