CREATE PROCEDURE PruneAllUsers(in_max_rows DOUBLE, in_retention_days DOUBLE)
  COMMENT 'PruneUser for every user, shared models too. One row, of sums. CALL PruneAllUsers(100000, 90)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_from $uid DEFAULT 0;
  DECLARE v_user $text;
  DECLARE v_dropped, v_left, v_records BIGINT DEFAULT 0;

  $check_pruning(in_max_rows, in_retention_days);

  users: LOOP
    $separately(SELECT MAX(user_id), MAX(uid) + 1 INTO v_user, v_from FROM $users_from(v_from, 1) AS next_user);
    IF v_user IS NULL THEN LEAVE users; END IF;
    CALL spamsql_prune(v_user, in_max_rows, in_retention_days, v_dropped, v_left, v_records);
  END LOOP;

  SELECT v_dropped AS rows_dropped, v_left AS rows_left, v_records AS records_dropped;
END;
