CREATE PROCEDURE spamsql_unmix(INOUT io_text $text)
  COMMENT 'Internal. Respells, in its true script, each lower-case word that mixes Latin with Cyrillic or Greek.'
  SQL SECURITY INVOKER
BEGIN
  -- Letters that pass for each other, in lower or in upper case, stand in one column.
  DECLARE v_latin    $text DEFAULT 'abcehijkmopstxynurv';
  DECLARE v_cyrillic $text DEFAULT 'авсеніјкморѕтхупигѵ';
  DECLARE v_greek    $text DEFAULT 'αβϲεηιϳκμορsτχυnurν';
  DECLARE v_twins    $text DEFAULT CONCAT(v_latin, v_cyrillic, v_greek);
  DECLARE v_pattern  $text DEFAULT '(?<![a-zͰ-ԯ])(?:[a-z]++[Ͱ-ԯ]|[Ͱ-ԯ]++[a-z])[a-zͰ-ԯ]*+';
  DECLARE v_word $text DEFAULT REGEXP_SUBSTR(io_text, v_pattern);
  DECLARE v_done, v_script $text DEFAULT '';
  DECLARE v_start INT;

  WHILE v_word <> '' DO
    SET v_start = REGEXP_INSTR(io_text, v_pattern),
        v_done = CONCAT(v_done, LEFT(io_text, v_start - 1)),
        io_text = SUBSTRING(io_text, v_start + CHAR_LENGTH(v_word));

    -- A letter without a close twin gives the script away. Failing that, the majority decides.
    SET v_script = CASE
      WHEN v_word REGEXP '[бгджзи-йлпф-фц-яёђєїљ-џґ]' THEN v_cyrillic
      WHEN v_word REGEXP '[γδζθλξπσφψω]' THEN v_greek
      WHEN v_word REGEXP '[dfglnqruvwzͰ-Ͽ]' THEN v_latin
      WHEN LENGTH(v_word) > 1.5 * CHAR_LENGTH(v_word) THEN v_cyrillic
      ELSE v_latin
    END;

    -- Three times over, the script lines up with the twins. A letter that has none is found at 0,
    -- where MID gives nothing, and so stands for itself.
    SET v_script = REPEAT(v_script, 3);
    WHILE v_word <> '' DO
      SET v_done = CONCAT(v_done, LEFT(CONCAT(MID(v_script, LOCATE(LEFT(v_word, 1), v_twins), 1), v_word), 1)),
          v_word = SUBSTRING(v_word, 2);
    END WHILE;

    SET v_word = REGEXP_SUBSTR(io_text, v_pattern);
  END WHILE;

  SET io_text = CONCAT(v_done, io_text);
END;
