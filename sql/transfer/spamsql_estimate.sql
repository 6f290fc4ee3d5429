CREATE PROCEDURE spamsql_estimate(in_uid $uid, in_spam BIGINT, in_ham BIGINT)
  COMMENT 'Internal. Makes a working filter of a new user''s bare counts, given the documents of each class.'
  SQL SECURITY INVOKER
BEGIN
  -- Each occurrence is taken for a document of its own, as far as there are documents. Capped
  -- here, the counts need no has_estimates, which would make readers cap them on every call.
  UPDATE words
  SET spam_documents = LEAST(spam, in_spam), ham_documents = LEAST(ham, in_ham),
      weight = $estimated_weight(LEAST(spam, in_spam), LEAST(ham, in_ham), in_spam, in_ham)
  WHERE uid = in_uid;

  UPDATE documents
  SET total = in_spam + in_ham, spam = in_spam,
      vocabulary       = (SELECT COUNT(*) FROM words WHERE uid = in_uid),
      spam_occurrences = (SELECT IFNULL(SUM(w.spam), 0) FROM words AS w WHERE uid = in_uid),
      ham_occurrences  = (SELECT IFNULL(SUM(w.ham), 0) FROM words AS w WHERE uid = in_uid),
      spam_presences   = (SELECT IFNULL(SUM(spam_documents), 0) FROM words WHERE uid = in_uid),
      ham_presences    = (SELECT IFNULL(SUM(ham_documents), 0) FROM words WHERE uid = in_uid)
  WHERE uid = in_uid;
END;
