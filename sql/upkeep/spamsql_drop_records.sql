CREATE PROCEDURE spamsql_drop_records(
  in_uid $uid, in_retention_days BIGINT, in_after VARBINARY(255), OUT out_last VARBINARY(255),
  INOUT io_dropped BIGINT)
  COMMENT 'Internal. One batch: drops those of a locked user''s next records that have expired. What they taught stays.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_expired INT;

  SELECT MAX(doc_id), IFNULL(SUM($is_expired(in_retention_days)), 0) INTO out_last, v_expired
  FROM (SELECT doc_id, learned_at FROM spamsql_learned WHERE uid = in_uid AND doc_id > in_after
        ORDER BY doc_id LIMIT $records_a_batch) AS next_records;

  -- The limit ends this at the last of them, short of any row of the next user's.
  DELETE FROM spamsql_learned
  WHERE uid = in_uid AND doc_id > in_after AND $is_expired(in_retention_days)
  ORDER BY doc_id LIMIT v_expired;
  SET io_dropped = io_dropped + ROW_COUNT();
END;
