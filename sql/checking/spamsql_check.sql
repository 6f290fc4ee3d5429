CREATE PROCEDURE spamsql_check(
  in_uid $uid, in_shared_uid $uid, in_spam_threshold DOUBLE, in_ham_threshold DOUBLE,
  in_text $text, in_fields $text,
  OUT out_verdict $text, OUT out_probability DOUBLE, OUT out_score DOUBLE, OUT out_features $text)
  COMMENT 'Internal. The verdict on one message, and the features that decided it.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_words, v_derived, v_ending $text;
  DECLARE v_slope, v_ending_score, v_unused DOUBLE;

  CALL spamsql_features(in_text, in_fields, v_words, v_derived, v_ending);
  SET out_features = CONCAT(v_words, ',', v_derived);
  CALL spamsql_score(in_uid, in_shared_uid, out_features, out_score, v_slope, v_unused, v_unused);

  IF v_slope IS NULL THEN
    SET out_verdict = 'unsure', out_probability = 0.5, out_score = 0, out_features = '""';
  ELSE
    CALL spamsql_score_ending(in_uid, in_shared_uid, v_ending, v_ending_score, v_unused);
    IF v_ending_score > out_score THEN
      SET out_features = v_ending, out_score = v_ending_score;
    END IF;
    SET out_probability = $probability(out_score, v_slope),
        out_verdict = $verdict(out_probability, in_spam_threshold, in_ham_threshold);
  END IF;
END;
