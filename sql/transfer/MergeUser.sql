CREATE PROCEDURE MergeUser(in_from_uid $text, in_into_uid $text)
  COMMENT 'Adds one user''s training to another''s, and leaves the first as it is. CALL MergeUser(1, 2)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_from, v_into, v_from_model, v_into_model $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_is_new BOOLEAN;

  $require(in_from_uid, 'from_uid');
  $require(in_into_uid, 'into_uid');
  CALL spamsql_find_user(in_from_uid, v_from);
  CALL spamsql_find_user(in_into_uid, v_into);
  $refuse_if(v_from = v_into, $bad_argument, 'a user cannot be merged into itself');

  $atomically(BEGIN
    -- The lower uid first, so that two merges in opposite directions cannot deadlock.
    IF v_into < v_from THEN CALL spamsql_lock_user(in_into_uid, v_into, v_generation, v_categories); END IF;
    CALL spamsql_lock_user(in_from_uid, v_from, v_generation, v_categories);
    IF v_into > v_from THEN CALL spamsql_lock_user(in_into_uid, v_into, v_generation, v_categories); END IF;

    SELECT writes = 1, categories INTO v_is_new, v_categories FROM documents WHERE uid = v_from;
    $refuse_if(v_is_new, $unknown_user, CONCAT('from_uid is unknown: ', in_from_uid));

    -- A linked user's weights hold only what their shared model gets wrong.
    $find_shared_model(v_from, v_from_model);
    $find_shared_model(v_into, v_into_model);
    $refuse_if(v_categories = 0 AND v_from_model NOT IN (v_into, IFNULL(v_into_model, v_into)), $conflict,
               'from_uid builds on a shared model, and would be weak without it; link into_uid to that model first');

    CALL spamsql_merge(v_from, v_into);
  END);
END;
