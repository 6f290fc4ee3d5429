CREATE PROCEDURE spamsql_field_features(in_fields $text, OUT out_words $text, OUT out_derived $text)
  COMMENT 'Internal. The tokens of a JSON object of fields, each under its field''s name.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_left, v_length INT;
  DECLARE v_name, v_value, v_tokens $text;
  -- In order, so that a message gives the same list however its object was written.
  DECLARE field_names CURSOR FOR
    SELECT name
    FROM JSON_TABLE(JSON_KEYS(in_fields), '$[*]'
                    COLUMNS (name VARCHAR(40) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin PATH '$')) AS fields
    ORDER BY LOWER(name), name;

  $limit_bytes(in_fields, 'fields', $max_fields_bytes);
  $require_json(in_fields, 'fields', 'OBJECT');
  SET v_left = JSON_LENGTH(JSON_KEYS(in_fields)), out_words = '""', out_derived = '""';
  $refuse_if(v_left > $max_fields, $past_limit, CONCAT('fields has ', v_left, ' names; the limit is ', $max_fields));

  OPEN field_names;
  WHILE v_left > 0 DO
    FETCH field_names INTO v_name;
    $refuse_if(IFNULL(v_name, '') NOT REGEXP '\\A[A-Za-z0-9_-]{1,32}\\z', $bad_argument,
               CONCAT('fields must be named with 1 to 32 of a-z, 0-9, _ and -, not: ', IFNULL(v_name, 'a longer name')));

    SET v_value = JSON_EXTRACT(in_fields, CONCAT('$."', v_name, '"')), v_name = LOWER(v_name), v_left = v_left - 1;
    $refuse_if(LEFT(v_value, 1) IN ('[', '{'), $bad_argument, CONCAT('fields must hold text, but ', v_name, ' is nested'));

    CALL spamsql_visible_text(IF(v_value = 'null', '', JSON_UNQUOTE(v_value)), v_value, v_length);
    CALL spamsql_tokenise(LEFT(v_value, IF(v_name = 'url', 500, 100)), v_tokens);

    -- An address counts whole, and by its network: the first three of its numbers.
    IF v_name = 'ip' AND v_tokens <> '' THEN
      SET v_value = REPLACE(v_tokens, ' ', ''),
          v_tokens = CONCAT(v_value, ' ', SUBSTRING_INDEX(SUBSTRING_INDEX(v_value, '.', 3), ':', 3));
    END IF;
    SET out_derived = CONCAT(out_derived, ',', $listed(v_tokens, CONCAT('F:', v_name, ':')));

    -- A host is the same evidence in a link's target as in the text.
    IF v_name = 'url' THEN
      SET out_words = CONCAT(out_words, ',', $listed(v_tokens, ''));
    END IF;
  END WHILE;
  CLOSE field_names;
END;
