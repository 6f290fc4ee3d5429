CREATE PROCEDURE spamsql_visible_text(in_text $text, OUT out_text $text, OUT out_length INT)
  COMMENT 'Internal. The ends of a text without what a reader cannot see, and the length that is left of the whole.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_unread INT;

  -- Several times what will be read: enough to see past a page of blanks, and still a bounded cost.
  SET out_text = $ends(in_text, 4000, 4000),
      v_unread = CHAR_LENGTH(in_text) - CHAR_LENGTH(out_text);

  IF NOT $is_ascii(out_text) THEN
    -- On these two a mark makes another letter, so it is joined to them and not dropped.
    SET out_text = REPLACE(REPLACE(out_text, CONCAT('и', $breve), 'й'), CONCAT('е', $diaeresis), 'ё'),
        out_text = REPLACE(REPLACE(out_text, CONCAT('И', $breve), 'Й'), CONCAT('Е', $diaeresis), 'Ё'),
        out_text = REGEXP_REPLACE(out_text, '[' $invisibles ']+', '');
  END IF;
  IF CHAR_LENGTH(out_text) > $head_length + $tail_length THEN
    SET out_text = REGEXP_REPLACE(out_text, '[' $blanks ']{8}[' $blanks ']*', ' ');
  END IF;

  SET out_length = CHAR_LENGTH(out_text) + v_unread;
END;
