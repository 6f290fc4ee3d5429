CREATE PROCEDURE spamsql_subtract_counts(
  in_uid $uid, in_generation INT UNSIGNED, in_category INT, in_is_spam BOOLEAN,
  in_list $text, in_step DOUBLE)
  COMMENT 'Internal. Undoes spamsql_add_counts, and deletes the rows that this leaves empty.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_is_ham BOOLEAN DEFAULT NOT in_is_spam;

  UPDATE $rows_of_document(in_uid, in_category, in_list, in_generation)
  SET spam = spam - repeats * in_is_spam, spam_documents = spam_documents - in_is_spam,
      ham = ham - repeats * v_is_ham, ham_documents = ham_documents - v_is_ham,
      weight = weight - in_step;

  DELETE w FROM $rows_of_document(in_uid, in_category, in_list, in_generation)
  WHERE w.spam = 0 AND w.ham = 0;
END;
