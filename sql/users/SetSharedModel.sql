CREATE PROCEDURE SetSharedModel(in_uid $text, in_shared_uid $text)
  COMMENT 'Links a user to a shared model, or with NULL to none. CALL SetSharedModel(1, ''site'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;

  $atomically(BEGIN
    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    $refuse_if(v_categories > 0 AND in_shared_uid IS NOT NULL, $conflict,
               'this user sorts into categories; only a spam filter can use a shared model');
    CALL spamsql_link(v_uid, in_shared_uid);
  END);
END;
