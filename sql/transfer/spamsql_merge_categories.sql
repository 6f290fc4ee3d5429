CREATE PROCEDURE spamsql_merge_categories(in_from $uid, in_into $uid, OUT out_numbers BLOB)
  COMMENT 'Internal. Adds one locked user''s categories to another''s by name, and gives their numbers there.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_category, v_categories, v_number, v_sorters, v_filters INT DEFAULT 0;
  DECLARE v_name $text;
  DECLARE v_documents, v_occurrences, v_presences BIGINT UNSIGNED;

  SELECT SUM(categories > 0), SUM(categories = 0 AND (total > 0 OR vocabulary > 0)),
         MAX(IF(uid = in_from, categories, 0))
  INTO v_sorters, v_filters, v_categories
  FROM documents WHERE uid IN (in_from, in_into);
  $refuse_if(v_sorters > 0 AND v_filters > 0, $conflict,
             'a spam filter and a user who sorts into categories cannot be merged');

  SET out_numbers = $numbered(0);
  WHILE v_category < v_categories DO
    SET v_category = v_category + 1;
    SELECT name, documents, occurrences, presences INTO v_name, v_documents, v_occurrences, v_presences
    FROM spamsql_categories WHERE uid = in_from AND category = v_category
    LOCK IN SHARE MODE;

    CALL spamsql_ensure_category(in_into, v_name, v_number);
    UPDATE spamsql_categories
    SET documents   = documents + v_documents,
        occurrences = occurrences + v_occurrences,
        presences   = presences + v_presences
    WHERE uid = in_into AND category = v_number;
    SET out_numbers = CONCAT(out_numbers, $numbered(v_number));
  END WHILE;
END;
