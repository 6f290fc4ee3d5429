CREATE PROCEDURE spamsql_weigh(
  in_uid $uid, in_list $text,
  OUT out_score DOUBLE, OUT out_scale DOUBLE, OUT out_baseline DOUBLE, OUT out_spam BIGINT, OUT out_ham BIGINT)
  COMMENT 'Internal. One model''s score for a list of features: their evidence times the scale, plus the baseline.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_evidence, v_trust, v_unknown_share DOUBLE;
  DECLARE v_spam_texts, v_ham_texts BIGINT;

  -- One statement, so that the totals and the counts come from one moment.
  SELECT IFNULL(SUM($spam_evidence(w, d)), 0), IFNULL(SUM(IFNULL($spam_trust(w, d), 1)), 1),
         IFNULL(AVG(IF($is_plain(features.word), 1e0 * (w.uid IS NULL), NULL)), 0),
         IFNULL(MAX(d.spam), 0), IFNULL(MAX(d.total - d.spam), 0),
         IFNULL(MAX(bias.spam_documents), 0), IFNULL(MAX(bias.ham_documents), 0)
  INTO v_evidence, v_trust, v_unknown_share, out_spam, out_ham, v_spam_texts, v_ham_texts
  FROM $looked_up(in_uid, in_list)
  LEFT JOIN words AS bias ON bias.uid = in_uid AND bias.word = _binary 'B:' AND bias.category = 0;

  -- The root keeps long and short messages on one scale. Novelty goes by the texts learned here,
  -- which the bias counts: imported words may have been split in another way.
  SET out_scale = 1 / SQRT(v_trust),
      out_baseline = $novelty(v_unknown_share, v_spam_texts, v_ham_texts) - $offset(out_spam, out_ham),
      out_score = v_evidence * out_scale + out_baseline;
END;
