CREATE PROCEDURE spamsql_merge(in_from $uid, in_into $uid)
  COMMENT 'Internal. Adds one locked user''s training to another''s.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_from_share, v_into_share DOUBLE;
  DECLARE v_generation INT UNSIGNED;
  DECLARE v_numbers BLOB;
  DECLARE v_clash VARBINARY(255);
  DECLARE v_clashes, v_vocabulary BIGINT;

  -- Every read of words and records is a locking one, or part of a write: a caller's old snapshot
  -- would hide what was learned since it began.
  SELECT COUNT(*), MIN(theirs.doc_id) INTO v_clashes, v_clash
  FROM spamsql_learned AS theirs
  STRAIGHT_JOIN spamsql_learned AS ours ON ours.uid = in_into AND ours.doc_id = theirs.doc_id
  WHERE theirs.uid = in_from
  LOCK IN SHARE MODE;
  $refuse_if(v_clashes > 0, $conflict,
             CONCAT('both users have learned ', v_clashes, ' doc_id(s); one must forget them first, such as: ',
                    CONVERT(v_clash USING utf8mb4)));

  CALL spamsql_merge_categories(in_from, in_into, v_numbers);

  SELECT $share(theirs.total, ours.total), $share(ours.total, theirs.total), ours.generation
  INTO v_from_share, v_into_share, v_generation
  FROM documents AS theirs JOIN documents AS ours ON ours.uid = in_into
  WHERE theirs.uid = in_from;

  -- Steps shrink with the weights, so that forgetting still takes out what a document put in.
  UPDATE words SET weight = weight * v_into_share WHERE uid = in_into;
  UPDATE spamsql_learned SET step = step * v_into_share WHERE uid = in_into;

  -- New rows are of the current generation, so records from before a pruning have no claim on them.
  INSERT INTO words (uid, word, category, spam, ham, spam_documents, ham_documents, weight, generation)
  SELECT in_into, theirs.word, $renumbered(theirs.category, v_numbers), theirs.spam, theirs.ham,
         theirs.spam_documents, theirs.ham_documents, theirs.weight * v_from_share, v_generation
  FROM words AS theirs
  WHERE theirs.uid = in_from
  ON DUPLICATE KEY UPDATE
    words.spam = words.spam + theirs.spam, words.spam_documents = words.spam_documents + theirs.spam_documents,
    words.ham = words.ham + theirs.ham, words.ham_documents = words.ham_documents + theirs.ham_documents,
    words.weight = words.weight + theirs.weight * v_from_share;

  CALL spamsql_merge_records(in_from, in_into, v_numbers, v_from_share, v_generation);

  -- Not a range of plain words, whose end would wait for the next user's first row.
  SELECT IFNULL(SUM($is_plain(word)), 0) INTO v_vocabulary
  FROM words WHERE uid = in_into AND category = 0
  LOCK IN SHARE MODE;

  UPDATE documents AS ours JOIN documents AS theirs ON theirs.uid = in_from
  SET ours.total            = ours.total + theirs.total,
      ours.spam             = ours.spam + theirs.spam,
      ours.vocabulary       = v_vocabulary,
      ours.spam_occurrences = ours.spam_occurrences + theirs.spam_occurrences,
      ours.ham_occurrences  = ours.ham_occurrences + theirs.ham_occurrences,
      ours.spam_presences   = ours.spam_presences + theirs.spam_presences,
      ours.ham_presences    = ours.ham_presences + theirs.ham_presences,
      ours.streak           = theirs.streak,
      ours.has_estimates    = ours.has_estimates OR theirs.has_estimates
  WHERE ours.uid = in_into;
END;
