CREATE PROCEDURE spamsql_weigh(
  in_uid $uid, in_list $text,
  OUT out_evidence DOUBLE, OUT out_novelty DOUBLE, OUT out_scale DOUBLE,
  OUT out_spam BIGINT, OUT out_ham BIGINT, OUT out_bias DOUBLE)
  COMMENT 'Internal. What one model makes of a list of features, and how many documents it has learned.'
  SQL SECURITY INVOKER
BEGIN
  DECLARE v_trust, v_unknown_share DOUBLE;
  DECLARE v_spam_texts, v_ham_texts BIGINT;

  -- One statement, so that the totals and the counts come from one moment.
  SELECT SUM($spam_evidence(w, d)), SUM(IFNULL($spam_trust(w, d), 1e0)),
         AVG(IF($is_plain(features.word), 1e0 * (w.uid IS NULL), NULL)),
         IFNULL(d.spam, 0), IFNULL(d.total - d.spam, 0),
         IFNULL(bias.weight, 0), bias.spam_documents, bias.ham_documents
  INTO out_evidence, v_trust, v_unknown_share, out_spam, out_ham, out_bias, v_spam_texts, v_ham_texts
  FROM $looked_up(in_uid, in_list)
  LEFT JOIN words AS bias ON bias.uid = in_uid AND bias.word = _binary 'B:' AND bias.category = 0;

  -- The root keeps long and short messages on one scale. Novelty goes by the texts learned here,
  -- which the bias counts: imported words may have been split in another way.
  SET out_scale = 1 / SQRT(IFNULL(v_trust, 1)),
      out_evidence = IFNULL(out_evidence, 0) * out_scale,
      out_novelty = IFNULL($novelty(v_unknown_share, v_spam_texts, v_ham_texts), 0);
END;
