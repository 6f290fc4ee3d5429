CREATE PROCEDURE explode(in_words $text)
  COMMENT 'Fills the temporary table explode(item) with the trimmed, non-empty items, in order. CALL explode(''a,b,c'')'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_list $text;

  CALL spamsql_split(in_words, v_list);

  -- The hidden key keeps the order. A MEMORY table would fill up near 20,000 items.
  DROP TEMPORARY TABLE IF EXISTS explode;
  CREATE TEMPORARY TABLE explode (
    place INT UNSIGNED NOT NULL DEFAULT 0 INVISIBLE PRIMARY KEY,
    item  $text NOT NULL
  ) ENGINE = InnoDB;

  INSERT INTO explode (place, item)
  SELECT place, TRIM(item) FROM $items(v_list) AS items WHERE item <> '';
END;
