CREATE PROCEDURE spamsql_features(
  in_text $text, in_fields $text, OUT out_words $text, OUT out_derived $text, OUT out_ending $text)
  COMMENT 'Internal. A message as lists: its plain words, its derived features and, if it is long, those of its ending.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_text, v_tokens, v_shapes, v_context, v_field_words, v_field_features $text;
  DECLARE v_length INT;
  DECLARE v_is_long BOOLEAN;

  $require(in_text, 'text');
  $limit_bytes(in_text, 'text', $max_text_bytes);

  CALL spamsql_visible_text(in_text, v_text, v_length);
  CALL spamsql_tokenise($ends(v_text, $head_length, $tail_length), v_tokens);
  IF in_fields <> 'null' THEN
    CALL spamsql_field_features(in_fields, v_field_words, v_field_features);
  END IF;

  -- Pairs and stems cost two more lookups a token, so only the two ends get them.
  SET v_shapes = $zeroed(v_tokens),
      v_is_long = v_length > $head_length + $tail_length,
      out_derived = $context($first_tokens(v_shapes));
  IF v_is_long OR $first_tokens(v_shapes) <> v_shapes THEN
    SET v_context = $context($last_tokens(v_shapes));
  END IF;

  SET out_words = CONCAT_WS(',', $listed(v_tokens, ''), v_field_words),
      out_derived = CONCAT_WS(',', out_derived, v_context, v_field_features,
        '"B:"',                                                  -- in every message: the bias
        $bucket('L:', v_length + 1),                             -- its length, in doublings
        $bucket('M:', (v_length + 1) * (v_length + 1)),          -- and in half-doublings
        $bucket('D:', LENGTH(v_shapes) - LENGTH(REPLACE(v_shapes, '0', '')) + 1),   -- its digits
        $listed(SUBSTRING_INDEX(v_tokens, ' ', 1), 'A:'),        -- its first token
        $listed(SUBSTRING_INDEX(v_tokens, ' ', -1), 'Z:')),      -- and its last
      out_ending = IF(v_tokens <> '' AND (v_is_long OR $may_be_padded(v_tokens)),
        CONCAT_WS(',', $listed($last_tokens(v_tokens), ''), v_context, v_field_words, v_field_features), NULL);
END;
