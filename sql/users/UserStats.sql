CREATE PROCEDURE UserStats(in_uid $text)
  COMMENT 'One row of totals and settings for a user; zeros for an unknown one. CALL UserStats(1)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid, v_shared_uid $uid;

  CALL spamsql_find_user(in_uid, v_uid);
  $find_shared_model(v_uid, v_shared_uid);

  SELECT IFNULL(own.total, 0) AS total,
         IFNULL(own.spam, 0) AS spam,
         IF(own.categories = 0, own.total - own.spam, 0) AS ham,
         IFNULL(own.vocabulary, 0) AS vocabulary,
         IFNULL(own.categories, 0) AS categories,
         $spam_threshold(own.spam_threshold) AS spam_threshold,
         $ham_threshold(own.ham_threshold) AS ham_threshold,
         IF(own.categories > 0, NULL, $user_id(shared)) AS shared_model
  FROM (SELECT 1) AS always
  LEFT JOIN documents AS own ON own.uid = v_uid
  LEFT JOIN documents AS shared ON shared.uid = v_shared_uid;
END;
