CREATE PROCEDURE spamsql_tokenise(in_text $text, OUT out_tokens $text)
  COMMENT 'Internal. The tokens of a short, visible text, with single spaces between them.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_text $text DEFAULT in_text;

  IF $is_ascii(v_text) THEN
    SET v_text = LOWER(v_text);
  ELSE
    CALL spamsql_unstyle(v_text);
    SET v_text = REPLACE(LOWER(v_text), 'ς', 'σ');  -- One capital, two small forms.
    CALL spamsql_unmix(v_text);
  END IF;

  -- Without these two, a token needs no escaping in a list. Browsers too take \ for /.
  SET v_text = REPLACE(REPLACE(v_text, '"', '“'), '\\', '/');

  -- A link counts by its host. Its path is mostly noise, and anything before an @ a decoy.
  IF LOCATE('://', v_text) OR LOCATE('www.', v_text) THEN
    SET v_text = $rewrite(v_text,
      '(?:https?://(?:[^\\x{0}-\\x{20}/?#@]{1,60}+@)?(?:www\\.)?'
      '|www\\.(?=[a-z0-9-]++\\.[a-z]))'                -- but not "awww.so cute"
      '([a-z0-9.-]++)[!#-;=?-~]*+',
      ' http:$1 ');
  END IF;

  -- Most of a short call goes on compiling patterns, so ASCII text gets the ASCII part of each set.
  SET out_tokens = IF($is_ascii(v_text),
    $tokens(v_text, '[\\x{0}-\\x{20}\\x{7F}]', '[0-9a-z]', '.'),
    $tokens(v_text, '[' $blanks ']', '[' $letters ']', '.[' $vowel_signs ']{0,3}+'));
END;
