CREATE PROCEDURE spamsql_unlearn(in_uid $uid, in_doc_id VARBINARY(255))
  COMMENT 'Internal. Takes out exactly what a recorded document added to a locked user.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_features $text;
  DECLARE v_is_spam BOOLEAN;
  DECLARE v_category, v_generation INT UNSIGNED;
  DECLARE v_step DOUBLE;
  DECLARE v_lost_words, v_occurrences, v_presences BIGINT;

  SELECT CONCAT(words, ',', derived), is_spam, category, step, generation
  INTO v_features, v_is_spam, v_category, v_step, v_generation
  FROM spamsql_learned WHERE uid = in_uid AND doc_id = in_doc_id FOR UPDATE;

  SELECT IFNULL(SUM(w.spam + w.ham = repeats), 0), IFNULL(SUM(repeats), 0), COUNT(*)
  INTO v_lost_words, v_occurrences, v_presences
  FROM $rows_of_document(in_uid, 0, v_features, v_generation)
  WHERE $is_plain(w.word)
  FOR UPDATE;

  CALL spamsql_subtract_counts(in_uid, v_generation, 0, v_is_spam, v_features, v_step);
  IF v_category > 0 THEN
    CALL spamsql_subtract_counts(in_uid, v_generation, v_category, FALSE, v_features, v_step);
  END IF;
  CALL spamsql_add_totals(in_uid, v_category, v_is_spam, -1, -v_lost_words, -v_occurrences, -v_presences);

  DELETE FROM spamsql_learned WHERE uid = in_uid AND doc_id = in_doc_id;
END;
