CREATE PROCEDURE spamsql_drop_pruned(in_uid $uid, in_generation INT UNSIGNED, INOUT io_list $text)
  COMMENT 'Internal. Leaves in a record''s list only the features whose rows still hold its counts.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_callers_limit BIGINT UNSIGNED DEFAULT @@SESSION.group_concat_max_len;
  DECLARE v_held $text;
  DECLARE v_lost INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    SET SESSION group_concat_max_len = v_callers_limit;
    RESIGNAL;
  END;

  SET SESSION group_concat_max_len = $max_text_bytes;
  SELECT GROUP_CONCAT(IF(w.uid IS NULL, NULL, JSON_QUOTE(item))), SUM(w.uid IS NULL) INTO v_held, v_lost
  FROM (SELECT item FROM $items(io_list) AS items WHERE item <> '') AS listed
  LEFT JOIN words AS w
    ON w.uid = in_uid AND w.word = $spelling(item) AND w.category = 0 AND w.generation <= in_generation
  LOCK IN SHARE MODE;
  SET SESSION group_concat_max_len = v_callers_limit;

  -- A whole list keeps its exact text, by which learning the same message again is recognised.
  IF v_lost > 0 THEN SET io_list = IFNULL(v_held, '""'); END IF;
END;
