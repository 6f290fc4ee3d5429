CREATE PROCEDURE AddCategories(in_uid $text, in_names $text)
  COMMENT 'Names the categories that a user sorts into; known ones are skipped. CALL AddCategories(1, ''work,social,billing'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_uid $uid;
  DECLARE v_generation, v_categories INT UNSIGNED;
  DECLARE v_list $text;
  DECLARE v_names, v_longest INT;
  DECLARE v_has_learned BOOLEAN;

  $require(in_names, 'names');
  CALL spamsql_split(in_names, v_list);
  SELECT COUNT(*), MAX(CHAR_LENGTH(TRIM(item))) INTO v_names, v_longest
  FROM $items(v_list) AS items WHERE item <> '';
  $refuse_if(v_names = 0, $bad_argument, 'names must hold at least one name');
  $refuse_if(v_names > $max_categories, $past_limit, CONCAT('names holds more than the limit of ', $max_categories));
  $refuse_if(v_longest > 64, $past_limit, 'names holds one longer than the limit of 64 characters');

  $atomically(BEGIN
    DECLARE v_name $text;
    DECLARE v_category INT;
    DECLARE v_left INT DEFAULT v_names;
    DECLARE given CURSOR FOR SELECT TRIM(item) FROM $items(v_list) AS items WHERE item <> '' ORDER BY place;

    CALL spamsql_lock_user(in_uid, v_uid, v_generation, v_categories);
    SELECT total > 0 OR vocabulary > 0 INTO v_has_learned FROM documents WHERE uid = v_uid;
    $refuse_if(v_categories = 0 AND v_has_learned, $conflict,
               'this user is a trained spam filter; give the categories a user of their own');

    OPEN given;
    WHILE v_left > 0 DO
      FETCH given INTO v_name;
      CALL spamsql_ensure_category(v_uid, v_name, v_category);
      SET v_left = v_left - 1;
    END WHILE;
    CLOSE given;
  END);
END;
