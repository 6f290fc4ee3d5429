CREATE PROCEDURE spamsql_add_counts(
  in_uid $uid, in_generation INT UNSIGNED, in_category INT, in_is_spam BOOLEAN,
  in_list $text, in_step DOUBLE, OUT out_affected BIGINT)
  COMMENT 'Internal. Counts one document on each feature of a list, and moves its weight by the step.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_is_ham BOOLEAN DEFAULT NOT in_is_spam;

  INSERT INTO words (uid, word, category, spam, ham, spam_documents, ham_documents, weight, generation)
  SELECT in_uid, counted.word, in_category, repeats * in_is_spam, repeats * v_is_ham,
         in_is_spam, v_is_ham, in_step, in_generation
  FROM $counted_words(in_list) AS counted
  ON DUPLICATE KEY UPDATE
    spam = spam + repeats * in_is_spam, spam_documents = spam_documents + in_is_spam,
    ham = ham + repeats * v_is_ham, ham_documents = ham_documents + v_is_ham,
    weight = weight + in_step;

  -- 1 for each new row, and 2 for each that was there.
  SET out_affected = ROW_COUNT();
END;
