CREATE PROCEDURE PruneUser(in_uid $text, in_max_rows DOUBLE, in_retention_days DOUBLE)
  COMMENT 'Drops the least useful words past max_rows, and records past retention_days; NULL keeps all. Commits as it goes. One row: rows_dropped, rows_left, records_dropped. CALL PruneUser(1, 100000, 90)'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_dropped, v_left, v_records BIGINT DEFAULT 0;

  $check_pruning(in_max_rows, in_retention_days);
  CALL spamsql_prune(in_uid, in_max_rows, in_retention_days, v_dropped, v_left, v_records);

  SELECT v_dropped AS rows_dropped, v_left AS rows_left, v_records AS records_dropped;
END;
