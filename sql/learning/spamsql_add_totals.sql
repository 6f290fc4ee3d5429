CREATE PROCEDURE spamsql_add_totals(
  in_uid $uid, in_category INT, in_is_spam BOOLEAN,
  in_documents BIGINT, in_vocabulary BIGINT, in_occurrences BIGINT, in_presences BIGINT)
  COMMENT 'Internal. Adds to the totals that spare a check any scan. Negative amounts take away.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_side INT DEFAULT IF(in_is_spam, 1, -1);

  UPDATE documents
  SET total            = total + in_documents,
      spam             = spam + IF(in_is_spam, in_documents, 0),
      vocabulary       = vocabulary + in_vocabulary,
      spam_occurrences = spam_occurrences + IF(in_is_spam, in_occurrences, 0),
      ham_occurrences  = ham_occurrences + IF(in_is_spam, 0, in_occurrences),
      spam_presences   = spam_presences + IF(in_is_spam, in_presences, 0),
      ham_presences    = ham_presences + IF(in_is_spam, 0, in_presences),
      -- How many in a row had this label, as far as it matters. Those of ham count below 0.
      streak           = CASE WHEN SIGN(streak) = v_side THEN v_side * LEAST(100, ABS(streak) + in_documents)
                              WHEN in_documents > 0 THEN v_side
                              ELSE streak END
  WHERE uid = in_uid;

  IF in_category > 0 THEN
    UPDATE spamsql_categories
    SET documents   = documents + in_documents,
        occurrences = occurrences + in_occurrences,
        presences   = presences + in_presences
    WHERE uid = in_uid AND category = in_category;
  END IF;
END;
