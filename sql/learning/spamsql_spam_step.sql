CREATE PROCEDURE spamsql_spam_step(
  in_uid $uid, in_shared_uid $uid, in_features $text, in_ending $text, in_is_spam BOOLEAN,
  OUT out_step DOUBLE, OUT out_was_wrong BOOLEAN)
  COMMENT 'Internal. What a new document adds to the weight of each of its features.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_sign INT DEFAULT IF(in_is_spam, 1, -1);
  DECLARE v_score, v_slope, v_scale, v_caution, v_ending_score DOUBLE;
  DECLARE v_streak INT;
  DECLARE v_verdict $text;

  -- Nothing where the score is already 1 on the right side, else two thirds of the way there.
  -- The caution is left out, or the weights would learn to cancel it.
  CALL spamsql_score(in_uid, in_shared_uid, in_features, v_score, v_slope, v_scale, v_caution);
  SET out_step = v_sign * GREATEST(0, 1 - v_sign * (v_score + v_caution)) * v_scale / 1.5e0;

  -- In a long run of one label, such as a folder of spam, nothing pushes back on the common words.
  SELECT GREATEST(0, v_sign * streak) INTO v_streak FROM documents WHERE uid = in_uid;
  SET out_step = out_step / LEAST(20, 1 + POW(v_streak / 20e0, 2));

  CALL spamsql_score_ending(in_uid, in_shared_uid, in_ending, v_ending_score, v_scale);
  SET v_verdict = $verdict($probability(GREATEST(v_score, IFNULL(v_ending_score, v_score)), v_slope), NULL, NULL);

  -- Spam that only caution kept from its verdict is no mistake of the weights.
  SET out_was_wrong = IF(in_is_spam, v_verdict = 'ham' AND v_score + v_caution < 0, v_verdict = 'spam');
END;
