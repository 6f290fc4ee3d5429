CREATE PROCEDURE spamsql_merge_records(
  in_from $uid, in_into $uid, in_numbers BLOB, in_share DOUBLE, in_generation INT UNSIGNED)
  COMMENT 'Internal. Copies one locked user''s records to another, into that one''s current generation.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_doc_id VARBINARY(255);
  DECLARE v_generation, v_latest INT UNSIGNED;
  DECLARE v_words, v_derived $text;
  DECLARE from_before_a_pruning CURSOR FOR
    SELECT doc_id, generation FROM spamsql_learned WHERE uid = in_from AND generation < v_latest
    LOCK IN SHARE MODE;
  DECLARE EXIT HANDLER FOR NOT FOUND BEGIN END;

  INSERT INTO spamsql_learned (uid, doc_id, is_spam, category, words, derived, step, generation, learned_at)
  SELECT in_into, doc_id, is_spam, $renumbered(category, in_numbers), words, derived, step * in_share,
         in_generation, learned_at
  FROM spamsql_learned WHERE uid = in_from;

  -- A record of the current generation has a claim on every row that it lists. So it must not
  -- list the features that were pruned, whose rows here hold other documents' counts.
  SELECT generation INTO v_latest FROM documents WHERE uid = in_from;
  OPEN from_before_a_pruning;
  LOOP
    FETCH from_before_a_pruning INTO v_doc_id, v_generation;
    SELECT words, derived INTO v_words, v_derived FROM spamsql_learned WHERE uid = in_into AND doc_id = v_doc_id;
    CALL spamsql_drop_pruned(in_from, v_generation, v_words);
    CALL spamsql_drop_pruned(in_from, v_generation, v_derived);
    UPDATE spamsql_learned SET words = v_words, derived = v_derived WHERE uid = in_into AND doc_id = v_doc_id;
  END LOOP;
END;
